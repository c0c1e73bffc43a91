-- Processes cache the directory by its revision. Revisions come from a sequence, so one that was
-- rolled back is never given out again, and what was cached under it is never read again.
INSERT INTO directory DEFAULT VALUES;
ALTER TABLE directory ADD CONSTRAINT directory_is_one_row CHECK (id = 1);

CREATE FUNCTION revise_directory() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE directory SET revision = DEFAULT;
  RETURN NULL;
END $$;

-- The columns that only the sign-in library writes are left out.
CREATE TRIGGER revise_directory
  AFTER INSERT OR DELETE OR UPDATE OF username, name, email, active, access, manager, departments, roles, posts
  ON person EXECUTE FUNCTION revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON department EXECUTE FUNCTION revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON stand_in EXECUTE FUNCTION revise_directory();
CREATE TRIGGER revise_directory AFTER UPDATE OF calendar ON directory EXECUTE FUNCTION revise_directory();

ALTER TABLE stand_in
  ADD CONSTRAINT stand_in_is_someone_else CHECK (holder <> deputy),
  ADD CONSTRAINT stand_in_ends_after_it_starts CHECK (starts_at < ends_at);
