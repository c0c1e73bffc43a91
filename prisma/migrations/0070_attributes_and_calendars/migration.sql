CREATE TABLE attribute (
  key text PRIMARY KEY,
  position serial NOT NULL,
  definition json NOT NULL
);

CREATE TABLE calendar (
  name text PRIMARY KEY,
  content jsonb NOT NULL
);

ALTER TABLE person
  ADD external_id text,
  ADD attributes jsonb,
  ADD calendar text REFERENCES calendar ON UPDATE CASCADE,
  ADD locale text,
  ADD time_zone text;
CREATE UNIQUE INDEX person_external_id_key ON person (external_id);

CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON attribute EXECUTE FUNCTION revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON calendar EXECUTE FUNCTION revise_directory();
