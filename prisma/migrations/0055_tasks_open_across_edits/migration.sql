-- In release 0.1.0 a task kept its id when the form was edited, so it could be decided on values that nobody had seen.
-- A job gives those tasks new ids. Like any command, it also moves a deadline whose field was edited.
WITH past_event AS (
  SELECT id, seq, event ->> 'type' AS type, event
  FROM process_instance JOIN history ON instance_id = id, json_array_elements(events) event
  WHERE ended_at IS NULL AND state ->> 'revision' <> '0'
), edited AS (
  SELECT id, max(seq) AS seq, array_agg(DISTINCT key) AS keys
  FROM past_event, json_object_keys(event -> 'changes') key WHERE type = 'FormEdited' GROUP BY id
)
INSERT INTO job (kind, instance_id, payload)
SELECT 'reopenTasks', e.id, json_build_object('keys', keys, 'lastId', coalesce(max((event ->> 'task')::bigint), 0))
FROM edited e LEFT JOIN past_event p ON p.id = e.id AND p.seq < e.seq AND type = 'TaskOpened'
GROUP BY e.id, keys;
