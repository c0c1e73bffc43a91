-- A sequence goes back with its database, after a restore or a failover, and a copy of the database repeats it.
-- So ids that leave the database come from the clock: 4,096 to the millisecond, below 2^53 until 2089.
-- The sequence keeps ids of one millisecond apart and in order. The hash differs for each database and each start of
-- a server, so that two copies, or a clock that is set back, do not run through the same ids.
CREATE SEQUENCE next_id_seq;
CREATE FUNCTION next_id() RETURNS bigint LANGUAGE sql AS $$
  SELECT (date_part('epoch', clock_timestamp()) * 1000 - 1577836800000)::bigint * 4096
    + nextval('next_id_seq')
    + (hashtextextended(current_database(), (date_part('epoch', pg_postmaster_start_time()) * 1e6)::bigint) & 1048575)
$$;

-- A later version of a flow has a higher id even if the clock has been set back. Publications take turns.
CREATE FUNCTION next_version_id() RETURNS bigint LANGUAGE sql AS $$
  SELECT greatest(next_id(), max(id) + 1 + (random() * 1e6)::bigint) FROM process_define
$$;

ALTER TABLE process_define ALTER id TYPE bigint, ALTER id SET DEFAULT next_version_id();
ALTER TABLE process_design ALTER id TYPE bigint, ALTER id SET DEFAULT next_id();
ALTER TABLE design_snapshot ALTER design_id TYPE bigint;
ALTER TABLE stand_in ALTER id TYPE bigint, ALTER id SET DEFAULT next_id();
ALTER TABLE api_key ALTER id TYPE bigint, ALTER id SET DEFAULT next_id();
ALTER TABLE directory ALTER revision SET DEFAULT next_id();
DROP SEQUENCE process_define_id_seq, process_design_id_seq, stand_in_id_seq, api_key_id_seq, directory_revision_seq;

-- A request's old id becomes its number too. Changing a column's type fills the new one in the same pass.
ALTER TABLE process_instance ADD number bigint;
ALTER TABLE process_instance ALTER define_id TYPE bigint, ALTER number TYPE bigint USING id;
ALTER SEQUENCE process_instance_id_seq RENAME TO process_instance_number_seq;
ALTER SEQUENCE process_instance_number_seq OWNED BY process_instance.number;
ALTER TABLE process_instance
  ALTER id SET DEFAULT next_id(), ALTER number SET NOT NULL, ALTER number SET DEFAULT nextval('process_instance_number_seq');
CREATE UNIQUE INDEX process_instance_number_key ON process_instance (number);

ALTER TABLE job ADD position bigint;
UPDATE job SET position = id;
ALTER SEQUENCE job_id_seq RENAME TO job_position_seq;
ALTER SEQUENCE job_position_seq OWNED BY job.position;
ALTER TABLE job
  ALTER id SET DEFAULT next_id(), ALTER position SET NOT NULL, ALTER position SET DEFAULT nextval('job_position_seq');
DROP INDEX job_lane_id_idx;
CREATE INDEX job_lane_position_idx ON job (lane, position) WHERE (lane IS NOT NULL);
