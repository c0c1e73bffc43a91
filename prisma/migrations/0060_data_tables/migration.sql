CREATE TABLE data_table (
  id bigint PRIMARY KEY DEFAULT next_id(),
  name text NOT NULL,
  title text NOT NULL,
  key text NOT NULL,
  label text,
  columns json NOT NULL,
  owners json NOT NULL,
  readers json,
  revision bigint NOT NULL DEFAULT next_id(),
  row_count integer NOT NULL DEFAULT 0,
  retired integer NOT NULL DEFAULT 0,
  size integer NOT NULL DEFAULT 0,
  updated_by text NOT NULL,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX data_table_name_key ON data_table (name);

-- Keys are compared byte by byte, which is several times quicker to index than a language's order.
CREATE TABLE data_row (
  table_id bigint NOT NULL REFERENCES data_table (id) ON DELETE CASCADE ON UPDATE CASCADE,
  key text COLLATE "C" NOT NULL,
  "values" json NOT NULL,
  shelved json,
  retired boolean NOT NULL DEFAULT false,
  PRIMARY KEY (table_id, key)
);

CREATE TABLE data_revision (
  table_id bigint NOT NULL,
  revision bigint NOT NULL,
  actor text NOT NULL,
  at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  columns json NOT NULL,
  PRIMARY KEY (table_id, revision)
);

CREATE TABLE data_row_change (
  table_id bigint NOT NULL,
  revision bigint NOT NULL,
  key text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  before json,
  after json,
  PRIMARY KEY (table_id, revision, key)
);
CREATE INDEX data_row_change_key_table_id_revision_idx ON data_row_change (key, table_id, revision);
