ALTER TABLE process_define ADD COLUMN tables json;
ALTER TABLE process_instance ADD COLUMN reads_tables boolean NOT NULL DEFAULT false;

-- Processes keep the tables' definitions and readers with the directory. A change to rows does not touch it.
CREATE TRIGGER revise_directory
  AFTER INSERT OR DELETE OR UPDATE OF name, title, key, label, columns, owners, readers
  ON data_table EXECUTE FUNCTION revise_directory();

-- An action's first statement calls this only for a flow that reads tables. As a sub-select, it would be planned and
-- started for every action.
CREATE FUNCTION table_revisions() RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT json_object_agg(id::text, revision::text) FROM data_table);
END $$;
