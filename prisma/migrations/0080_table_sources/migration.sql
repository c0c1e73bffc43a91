ALTER TABLE data_table ADD COLUMN source json, ADD COLUMN last_refresh json;

-- Processes keep with the directory which tables are searched in a service.
CREATE TRIGGER revise_directory_for_source AFTER UPDATE OF source ON data_table EXECUTE FUNCTION revise_directory();
