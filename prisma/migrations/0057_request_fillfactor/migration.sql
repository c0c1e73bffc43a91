-- A request's row is rewritten by every action, and about doubles in its life. While the new version fits on the same
-- page, PostgreSQL writes no index entries for it.
ALTER TABLE process_instance SET (fillfactor = 50);
