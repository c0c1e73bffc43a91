INSERT INTO feed_clock (server_started_at, shift) VALUES ('epoch', 0);

-- Webhooks are cached with the directory, so that an action learns of them from the read that it makes anyway.
CREATE TRIGGER revise_directory
  AFTER INSERT OR DELETE OR UPDATE OF events, flows, hidden_fields, enabled
  ON webhook EXECUTE FUNCTION revise_directory();
