ALTER TABLE call_report
  ADD COLUMN leg INTEGER NOT NULL DEFAULT 0,
  DROP CONSTRAINT call_report_pkey,
  ADD CONSTRAINT call_report_pkey PRIMARY KEY (instance_id, call, leg, heeded);
