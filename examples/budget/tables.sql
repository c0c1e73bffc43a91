CREATE TABLE budget (owner text PRIMARY KEY, remaining numeric NOT NULL CHECK (remaining >= 0));
CREATE TABLE spending (request_id bigint NOT NULL, owner text NOT NULL REFERENCES budget, amount numeric NOT NULL);
CREATE INDEX ON spending (request_id);
