-- Requests that exist already count as having commands until their next action.
ALTER TABLE process_instance ADD has_commands boolean NOT NULL DEFAULT true;

-- A value that identifies this copy of the database, given the transaction that wrote the `lineage` row. Loading a dump
-- changes that transaction and the table's oid, copying a database changes its oid, and point-in-time recovery or
-- promoting a replica changes the WAL timeline.
CREATE FUNCTION present_lineage(written_by xid, lineage_table oid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN concat_ws(' ', written_by, lineage_table,
    (SELECT oid FROM pg_database WHERE datname = current_database()), left(pg_walfile_name(pg_current_wal_lsn()), 8));
END $$;

-- Whether a restore has not been noticed yet, or the job that tells one request of it is still to run.
CREATE FUNCTION is_restored(job_key text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT recorded <> present_lineage(xmin, tableoid) FROM lineage) OR EXISTS (SELECT FROM job WHERE key = job_key);
END $$;
