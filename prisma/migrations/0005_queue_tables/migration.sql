-- These tables empty and fill again. Shrunk to a page, they would be planned as too small for an index,
-- and prepared statements would keep that plan through the next burst.
ALTER TABLE inbox_item SET (vacuum_truncate = off);
ALTER TABLE job SET (vacuum_truncate = off);
