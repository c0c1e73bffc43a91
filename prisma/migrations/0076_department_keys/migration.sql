-- A department's accounts in balances go by a key that no rename changes. The key is the name that the department was
-- founded under, so that an account which was opened under that name beforehand becomes the department's. If a renamed
-- department still has that key, a number sets the new one apart.
ALTER TABLE department ADD COLUMN key text NOT NULL DEFAULT '';
UPDATE department SET key = name;
CREATE INDEX department_folded_key_idx ON department (lower(key));

CREATE FUNCTION give_department_key() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.key := NEW.name;
  IF EXISTS (SELECT FROM department WHERE lower(key) = lower(NEW.name)) THEN
    NEW.key := NEW.name || '#' || next_id();
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER give_department_key BEFORE INSERT ON department FOR EACH ROW WHEN (NEW.key = '')
  EXECUTE FUNCTION give_department_key();
