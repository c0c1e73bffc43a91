ALTER TABLE mail_server ADD CONSTRAINT mail_server_is_one_row CHECK (id = 1);

-- Whether mail is on travels with the cached directory, so that an action need not ask.
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE ON mail_server EXECUTE FUNCTION revise_directory();
