-- Lets a process load only the people who changed since a revision that it holds. `directory_revision` lists the
-- revisions that led to the present one. One that was rolled back, or lost in a restore, is not in it, so nothing is
-- ever built on a directory that the database never had.
ALTER TABLE directory ADD position bigint NOT NULL DEFAULT 0;
ALTER TABLE person ADD position bigint NOT NULL DEFAULT 0;
CREATE INDEX person_position_idx ON person (position);
CREATE TABLE directory_revision (position bigint PRIMARY KEY, revision bigint NOT NULL);
INSERT INTO directory_revision SELECT position, revision FROM directory;

CREATE FUNCTION record_revision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.position := OLD.position + 1;
  INSERT INTO directory_revision VALUES (NEW.position, NEW.revision);
  DELETE FROM directory_revision WHERE position <= NEW.position - 1000;
  RETURN NEW;
END $$;
CREATE TRIGGER record_revision BEFORE UPDATE OF revision ON directory FOR EACH ROW EXECUTE FUNCTION record_revision();

-- The directory is now revised before the statement. That locks its row, so the position that `mark_person` reads is
-- this transaction's own, and positions are committed in order.
DROP TRIGGER revise_directory ON person;
CREATE TRIGGER revise_directory
  BEFORE INSERT OR DELETE OR UPDATE OF username, name, email, active, access, manager, departments, roles, posts,
    external_id, attributes, calendar, locale, time_zone, position
  ON person EXECUTE FUNCTION revise_directory();

CREATE FUNCTION mark_person() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.position := (SELECT position FROM directory);
  RETURN NEW;
END $$;
CREATE TRIGGER mark_person
  BEFORE INSERT OR UPDATE OF username, name, email, active, access, manager, departments, roles, posts,
    external_id, attributes, calendar, locale, time_zone, position
  ON person FOR EACH ROW EXECUTE FUNCTION mark_person();

-- A person's stand-ins are loaded with the person. `mark_person` supplies the value.
CREATE FUNCTION mark_holder() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE person SET position = DEFAULT WHERE username IN (OLD.holder, NEW.holder);
  RETURN NULL;
END $$;
CREATE TRIGGER mark_holder AFTER INSERT OR DELETE OR UPDATE ON stand_in FOR EACH ROW EXECUTE FUNCTION mark_holder();

-- A username that is gone leaves no row to mark, so every process must load everyone.
CREATE FUNCTION forget_revisions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM directory_revision WHERE position < (SELECT position FROM directory);
  RETURN NULL;
END $$;
CREATE TRIGGER forget_revisions AFTER DELETE OR UPDATE OF username ON person EXECUTE FUNCTION forget_revisions();
