ALTER TABLE balance ADD COLUMN table_name text;
