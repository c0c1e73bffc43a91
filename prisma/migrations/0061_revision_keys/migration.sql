ALTER TABLE data_revision ADD key text;
UPDATE data_revision r SET key = coalesce((SELECT key FROM data_table WHERE id = r.table_id), '');
ALTER TABLE data_revision ALTER key SET NOT NULL;
