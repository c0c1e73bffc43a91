CREATE TABLE staging_mark (
  id integer NOT NULL DEFAULT 1,
  CONSTRAINT staging_mark_pkey PRIMARY KEY (id)
);
