CREATE TABLE balance (
  name text PRIMARY KEY,
  title text NOT NULL,
  unit text,
  currency text,
  owners jsonb NOT NULL,
  accounts text,
  per text,
  overdraft numeric(30, 4) DEFAULT 0,
  flows text[] DEFAULT ARRAY[]::text[],
  credit_flows text[] DEFAULT ARRAY[]::text[],
  rule jsonb,
  private_attributes text[] DEFAULT ARRAY[]::text[],
  carry_caps jsonb NOT NULL DEFAULT '{}',
  CONSTRAINT balance_has_unit_or_currency CHECK (num_nonnulls(unit, currency) = 1)
);

CREATE TABLE balance_total (
  balance text NOT NULL REFERENCES balance ON DELETE RESTRICT ON UPDATE CASCADE,
  account text NOT NULL,
  period text NOT NULL,
  name text NOT NULL,
  granted numeric(30, 4) NOT NULL,
  credited numeric(30, 4) NOT NULL,
  expected numeric(30, 4) NOT NULL,
  carried_in numeric(30, 4) NOT NULL,
  carried_out numeric(30, 4) NOT NULL,
  reserved numeric(30, 4) NOT NULL,
  spent numeric(30, 4) NOT NULL,
  overdraft numeric(30, 4),
  PRIMARY KEY (account, balance, period),
  CONSTRAINT balance_is_not_overdrawn
    CHECK (granted + credited + carried_in - carried_out - reserved - spent + overdraft >= 0),
  CONSTRAINT balance_releases_only_what_was_held
    CHECK (least(credited, expected, carried_in, carried_out, reserved, spent) >= 0)
) WITH (fillfactor = 70);
CREATE INDEX balance_total_balance_period_account_idx ON balance_total (balance, period, account);

CREATE TABLE balance_movement (
  id bigint PRIMARY KEY DEFAULT next_id(),
  balance text NOT NULL,
  account text NOT NULL,
  period text NOT NULL,
  name text NOT NULL,
  kind text NOT NULL,
  granted numeric(30, 4) NOT NULL,
  credited numeric(30, 4) NOT NULL,
  expected numeric(30, 4) NOT NULL,
  carried_in numeric(30, 4) NOT NULL,
  carried_out numeric(30, 4) NOT NULL,
  reserved numeric(30, 4) NOT NULL,
  spent numeric(30, 4) NOT NULL,
  request_id bigint,
  number text,
  actor text,
  reason text,
  source text,
  at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX balance_movement_balance_source_account_period_key
  ON balance_movement (balance, source, account, period) WHERE source IS NOT NULL;
CREATE INDEX balance_movement_balance_account_id_idx ON balance_movement (balance, account, id);
CREATE INDEX balance_movement_request_id_idx ON balance_movement (request_id) WHERE request_id IS NOT NULL;

-- Adds a statement's movements to their totals, so that the checks on the totals judge every movement, whoever wrote
-- it. An account that is already further below zero than its balance now allows may rise, but not fall.
-- It loops instead of joining, so that one cached plan suits both a single movement and a whole company's grants.
CREATE FUNCTION add_up_movements() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  m record;
BEGIN
  FOR m IN
    SELECT a.balance, account, period, min(name) AS name, sum(granted) AS granted, sum(credited) AS credited,
           sum(expected) AS expected, sum(carried_in) AS carried_in, sum(carried_out) AS carried_out,
           sum(reserved) AS reserved, sum(spent) AS spent,
           (SELECT overdraft FROM balance b WHERE b.name = a.balance) AS overdraft
    FROM added a GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
  LOOP
    UPDATE balance_total SET
      granted = granted + m.granted, credited = credited + m.credited, expected = expected + m.expected,
      carried_in = carried_in + m.carried_in, carried_out = carried_out + m.carried_out,
      reserved = reserved + m.reserved, spent = spent + m.spent,
      overdraft = CASE WHEN m.overdraft IS NOT NULL
        THEN greatest(m.overdraft, reserved + spent + carried_out - granted - credited - carried_in) END
    WHERE account = m.account AND balance = m.balance AND period = m.period;
    IF NOT FOUND THEN
      INSERT INTO balance_total VALUES (m.balance, m.account, m.period, m.name, m.granted, m.credited, m.expected,
                                        m.carried_in, m.carried_out, m.reserved, m.spent, m.overdraft);
    END IF;
  END LOOP;
  RETURN NULL;
END $$;
CREATE TRIGGER add_up_movements AFTER INSERT ON balance_movement REFERENCING NEW TABLE AS added
  EXECUTE FUNCTION add_up_movements();

CREATE FUNCTION keep_movements() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The movements of a balance cannot be changed or deleted. Add one that corrects it.';
END $$;
CREATE TRIGGER keep_movements BEFORE UPDATE OR DELETE OR TRUNCATE ON balance_movement EXECUTE FUNCTION keep_movements();
