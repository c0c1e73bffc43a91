CREATE TABLE place_block (
  connection text NOT NULL,
  worker uuid NOT NULL,
  places integer NOT NULL,
  until timestamptz(3) NOT NULL,
  CONSTRAINT place_block_pkey PRIMARY KEY (connection, worker)
);

ALTER TABLE job ADD in_block boolean NOT NULL DEFAULT false;
DROP INDEX job_connection_idx;
CREATE INDEX job_connection_idx ON job (connection) WHERE (leased AND NOT in_block);

-- A worker keeps the settings of the connections that it has blocks of. This tells it that they are out of date.
ALTER TABLE installation ADD connections_revision bigint NOT NULL DEFAULT 0;
CREATE FUNCTION revise_connections() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE installation SET connections_revision = next_id();
  RETURN NULL;
END $$;
CREATE TRIGGER revise AFTER UPDATE OR DELETE ON connection FOR EACH STATEMENT EXECUTE FUNCTION revise_connections();
