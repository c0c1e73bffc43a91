CREATE TABLE webhook_form (
  instance_id BIGINT NOT NULL REFERENCES process_instance (id) ON DELETE CASCADE ON UPDATE CASCADE,
  seq INTEGER NOT NULL,
  form JSON NOT NULL,
  hidden JSON NOT NULL,
  PRIMARY KEY (instance_id, seq)
);
