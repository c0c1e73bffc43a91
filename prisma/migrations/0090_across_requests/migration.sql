ALTER TABLE process_define ADD exclusive_fields json;
ALTER TABLE process_instance ADD exclusive_fields json;

CREATE TABLE held_value (
    instance_id BIGINT NOT NULL,
    key BIGINT NOT NULL,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    field TEXT NOT NULL,
    checked BOOLEAN NOT NULL,

    CONSTRAINT held_value_pkey PRIMARY KEY (instance_id, key, starts, ends),
    CONSTRAINT held_value_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES process_instance (id)
      ON DELETE CASCADE ON UPDATE CASCADE,
    -- The key is compared as a range, since GiST needs an extension to compare plain numbers. Being deferrable moves the
    -- check to the end of the statement, so that one write can both release a span and take one that overlaps it.
    CONSTRAINT held_value_once EXCLUDE USING gist (int8range(key, key, '[]') WITH &&, int4range(starts, ends) WITH &&)
      WHERE (checked) DEFERRABLE
);
CREATE INDEX held_value_key_idx ON held_value (key);

CREATE TABLE request_link (
    instance_id BIGINT NOT NULL,
    target_id BIGINT NOT NULL,
    field TEXT NOT NULL,

    CONSTRAINT request_link_pkey PRIMARY KEY (instance_id, target_id, field),
    CONSTRAINT request_link_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES process_instance (id)
      ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX request_link_target_id_idx ON request_link (target_id);

ALTER TABLE lineage ADD restores INTEGER NOT NULL DEFAULT 0, ADD restored_at TIMESTAMPTZ(3);

CREATE TABLE number_series (
    name TEXT NOT NULL,
    last BIGINT NOT NULL,
    restores INTEGER NOT NULL,
    skipped_after BIGINT,
    used_at TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT number_series_pkey PRIMARY KEY (name)
);

CREATE TABLE issued_number (
    series TEXT NOT NULL,
    count BIGINT NOT NULL,

    CONSTRAINT issued_number_pkey PRIMARY KEY (series, count)
);
