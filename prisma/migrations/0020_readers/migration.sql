ALTER TABLE done_task ADD COLUMN holder TEXT, ADD COLUMN stand_in TEXT;

-- Release 0.1.0 let everyone who had ever shared a task read the request for good. This works out from the history
-- who still has a reason to, by the rules of server/core/engine/people/readers.ts.

CREATE TEMP TABLE past_event AS
SELECT instance_id AS id, seq, at, event ->> 'type' AS type, event ->> 'node' AS node, (event ->> 'task')::int AS task,
       event ->> 'actor' AS actor, event ->> 'for' AS holder,
       ARRAY(SELECT json_array_elements_text(CASE event ->> 'type'
         WHEN 'StandInAdded' THEN json_build_array(event -> 'deputy')
         WHEN 'TaskHandedOn' THEN json_build_array(event -> 'from')
         ELSE coalesce(event -> 'actors', event -> 'users', event -> 'from', '[]') END)) AS people
FROM history, json_array_elements(events) event
WHERE event ->> 'type' IN (
  'TaskOpened', 'TaskClosed', 'TaskAgreed', 'TaskRejected', 'OpinionGiven', 'RequestReturned', 'RequestResubmitted',
  'TaskTransferred', 'PeopleAdded', 'PeopleRemoved', 'TaskReassigned', 'TaskHandedOn', 'StandInAdded', 'RequestCopied');
CREATE INDEX ON past_event (id);
ANALYZE past_event;

-- Those who acted, those in whose name they did, and those who had a task to themselves that nobody took away.
CREATE TEMP TABLE lasting AS
WITH handed AS (
  SELECT id, node, task, person, seq, type,
         sum(CASE type WHEN 'TaskOpened' THEN 1 ELSE -1 END) OVER (PARTITION BY id, task ORDER BY seq) AS holders
  FROM past_event e, unnest(people) person
  WHERE type IN ('TaskOpened', 'TaskClosed') AND NOT EXISTS (
    SELECT FROM past_event s WHERE (s.id, s.task, s.type) = (e.id, e.task, 'StandInAdded') AND person = ANY (s.people))
)
SELECT id, node, person FROM past_event, unnest(ARRAY[actor, holder]) person
WHERE person IS NOT NULL AND type IN (
  'TaskAgreed', 'TaskRejected', 'OpinionGiven', 'RequestReturned', 'RequestResubmitted', 'TaskTransferred', 'PeopleAdded')
UNION
SELECT id, node, person FROM handed g
WHERE type = 'TaskOpened' AND holders = 1
  AND NOT EXISTS (SELECT FROM inbox_item i WHERE (i.instance_id, i.task) = (g.id, g.task))
  AND NOT EXISTS (
    SELECT FROM past_event e WHERE (e.id, e.node) = (g.id, g.node) AND e.seq >= g.seq AND g.person = ANY (e.people)
      AND type IN ('PeopleRemoved', 'TaskReassigned', 'TaskHandedOn'));

-- The copies that a stand-in who never acted had no right to send: to themselves, or once their task had gone. One who
-- reads the request as its starter, or by somebody else's copy, had that right.
CREATE TEMP TABLE void_copy AS
SELECT c.id, c.seq, c.actor, person
FROM past_event c JOIN process_instance p USING (id), unnest(people) person
WHERE type = 'RequestCopied' AND actor <> starter
  AND EXISTS (SELECT FROM past_event e WHERE (e.id, e.type) = (c.id, 'StandInAdded') AND c.actor = ANY (e.people))
  AND NOT EXISTS (SELECT FROM lasting l WHERE (l.id, l.person) = (c.id, c.actor))
  AND NOT EXISTS (
    SELECT FROM past_event e WHERE (e.id, e.type) = (c.id, 'RequestCopied') AND e.seq < c.seq
      AND c.actor = ANY (e.people) AND e.actor IS DISTINCT FROM c.actor)
  AND (person = actor OR 0 = (
    SELECT count(*) FILTER (WHERE e.type = 'TaskOpened' AND e.seq <= c.seq)
         - count(*) FILTER (WHERE e.type = 'TaskClosed' AND e.seq < c.seq)
    FROM past_event e WHERE e.id = c.id AND c.actor = ANY (e.people)));

-- A copy sent by hand gives the starter only the start form.
CREATE TEMP TABLE copied AS
SELECT DISTINCT e.id, person,
       CASE WHEN actor IS NOT NULL AND person = starter
         THEN (SELECT step ->> 'id' FROM process_define d, json_array_elements(d.content::json -> 'nodes') step
               WHERE d.id = define_id AND step ->> 'type' = 'start' LIMIT 1)
         ELSE coalesce(node, '/') END AS node
FROM past_event e JOIN process_instance p USING (id), unnest(people) person
WHERE type = 'RequestCopied'
  AND NOT EXISTS (SELECT FROM void_copy v WHERE (v.id, v.seq, v.actor, v.person) = (e.id, e.seq, e.actor, person.person));

DELETE FROM copy WHERE (instance_id, username) IN (SELECT id, person FROM void_copy EXCEPT SELECT id, person FROM copied);

CREATE TEMP TABLE pending_seat AS
SELECT id, token ->> 'node' AS node, seat::jsonb
FROM process_instance, json_array_elements(state -> 'tokens') token, json_array_elements(token -> 'ballot' -> 'seats') seat
WHERE ended_at IS NULL AND token ->> 'waits' = 'people' AND seat -> 'vote' IS NULL;

CREATE TEMP TABLE reader AS
WITH listed AS (
  SELECT id, node, node_place, person, place
  FROM process_instance, json_each(state -> 'readers') WITH ORDINALITY AS n (node, people, node_place),
       json_array_elements_text(people) WITH ORDINALITY AS r (person, place)
), entitled AS (
  SELECT id, node, jsonb_array_elements_text(seat -> 'holders' || jsonb_path_query_array(seat, '$.standIns[*][0]')) AS person
  FROM pending_seat
  UNION SELECT id, node, person FROM copied
)
SELECT id, node, node_place, person, place, l.id IS NOT NULL AS lasts, l.id IS NOT NULL OR e.id IS NOT NULL AS stays
FROM listed FULL JOIN copied c USING (id, node, person)
LEFT JOIN (SELECT DISTINCT * FROM lasting) l USING (id, node, person) LEFT JOIN entitled e USING (id, node, person);
CREATE INDEX ON reader (id);
CREATE INDEX ON copied (id);
ANALYZE reader, copied;

-- The state is put together again member by member, since jsonb would reorder the keys of its form and its calls.
UPDATE process_instance p SET state = (
  SELECT json_object_agg(key, value) FROM (
    SELECT key, value FROM json_each(p.state) WHERE key NOT IN ('readers', 'copied')
    UNION ALL
    SELECT 'readers', coalesce(json_object_agg(node, people ORDER BY place), '{}') FROM (
      SELECT node, min(node_place) AS place, json_agg(person ORDER BY place) AS people
      FROM reader WHERE id = p.id AND stays GROUP BY node) nodes
    UNION ALL
    SELECT 'provisional', json_object_agg(node, people) FROM (
      SELECT node, json_agg(person ORDER BY place) AS people
      FROM reader WHERE id = p.id AND stays AND NOT lasts GROUP BY node) nodes
    UNION ALL
    SELECT 'copies', json_object_agg(node, people) FROM (
      SELECT node, json_agg(person ORDER BY person) AS people FROM copied WHERE id = p.id GROUP BY node) nodes
  ) members WHERE value IS NOT NULL)
WHERE id IN (SELECT id FROM reader WHERE NOT lasts UNION SELECT id FROM copied UNION SELECT id FROM void_copy);

-- An owner of the flow gets notices of incidents without being a reader.
DELETE FROM notice n USING process_instance p
WHERE p.id = n.instance_id AND n.username <> p.starter AND n.kind <> 'incident'
  AND (n.instance_id, n.username) IN (SELECT id, person FROM reader GROUP BY 1, 2 HAVING NOT bool_or(stays));

-- Which fields a reader may search depends on the flow's graph, so a job works that out again. Until it has run, only
-- administrators find these requests by search. They are those that lost a reader, and those that may hide a section.
CREATE TEMP TABLE stale AS
WITH version AS (
  SELECT id, content::text ~ '"type": ?"section"' AS has_section, content::text ~ ': ?"hidden"' AS hides FROM process_define
)
SELECT id FROM process_instance WHERE insiders IS NOT NULL AND id IN (SELECT id FROM reader WHERE NOT stays)
UNION
SELECT p.id FROM process_instance p,
  LATERAL (SELECT define_id AS id UNION SELECT value::int FROM json_each_text(subflows)) used JOIN version USING (id)
GROUP BY p.id HAVING bool_or(has_section) AND bool_or(hides);
UPDATE request_text SET words_by_group = '{}' WHERE instance_id IN (TABLE stale);
INSERT INTO job (kind, instance_id, payload) SELECT 'reindex', id, 'null' FROM stale;

-- The done list also holds what a stand-in decided in one's name, and tasks that left the to-do list undecided.
UPDATE done_task d SET holder = e.holder FROM past_event e
WHERE (e.id, e.task, e.actor) = (d.instance_id, d.task, d.username) AND e.holder IS NOT NULL
  AND type IN ('TaskAgreed', 'TaskRejected', 'OpinionGiven', 'RequestReturned', 'RequestResubmitted');

INSERT INTO done_task (instance_id, task, username, node, outcome, opened_at, done_at, due_at, stand_in)
SELECT instance_id, task, holder, node, outcome, opened_at, done_at, due_at, username FROM done_task WHERE holder IS NOT NULL
ON CONFLICT DO NOTHING;

INSERT INTO done_task (instance_id, task, username, node, outcome, opened_at, done_at, holder, stand_in)
SELECT id, task, person, node, 'transferred', at, at,
       CASE WHEN person = actor THEN holder END, CASE WHEN person <> actor THEN actor END
FROM past_event, unnest(ARRAY[actor, holder]) person WHERE type = 'TaskTransferred' AND person IS NOT NULL
ON CONFLICT DO NOTHING;

INSERT INTO done_task (instance_id, task, username, node, outcome, opened_at, done_at)
SELECT e.id, task, r.person, e.node, 'closed', max(at), max(at)
FROM past_event e JOIN reader r ON (r.id, r.node) = (e.id, e.node) AND r.person = ANY (people) AND stays
WHERE type = 'TaskClosed'
  AND NOT EXISTS (SELECT FROM inbox_item i WHERE (i.instance_id, i.node, i.username) = (e.id, e.node, r.person))
GROUP BY 1, 2, 3, 4
ON CONFLICT DO NOTHING;

-- A stand-in now shares a task that the holder has claimed, and so does each of several whose days overlap.
INSERT INTO inbox_item (instance_id, task, username, node, opened_at, due_at)
SELECT instance_id, task, pair ->> 0, i.node, opened_at, due_at
FROM pending_seat s CROSS JOIN jsonb_array_elements(seat -> 'standIns') pair
JOIN inbox_item i ON (i.instance_id, i.task, i.username) = (s.id, (seat ->> 'id')::int, seat ->> 'claimedBy')
WHERE pair ->> 1 = seat ->> 'claimedBy'
ON CONFLICT DO NOTHING;

DELETE FROM done_task d USING inbox_item i
WHERE (d.instance_id, d.task, d.username, d.outcome) = (i.instance_id, i.task, i.username, 'closed');

INSERT INTO job (kind, payload)
SELECT 'restaff', json_build_object('usernames', json_build_array(holder), 'at', 0)
FROM (SELECT holder FROM stand_in WHERE enabled AND coalesce(ends_at > now(), true)
      UNION SELECT jsonb_path_query(seat, '$.standIns[*][1]') #>> '{}' FROM pending_seat) holders;

DROP TABLE past_event, lasting, void_copy, copied, pending_seat, reader, stale;
