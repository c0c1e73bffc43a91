-- Sample data of Assent 0.1.0, written by "npm run dump". Every later release must open it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA business;
CREATE TYPE public.access AS ENUM (
    'member',
    'designer',
    'administrator'
);
CREATE FUNCTION public.revise_directory() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE directory SET revision = DEFAULT;
  RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE business.claims (
    id integer NOT NULL,
    process_instance_id bigint,
    process_status text,
    amount numeric,
    receipts jsonb
);
CREATE SEQUENCE business.claims_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE business.claims_id_seq OWNED BY business.claims.id;
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.account (
    id text DEFAULT (gen_random_uuid())::text NOT NULL,
    person_id text NOT NULL,
    provider_id text NOT NULL,
    account_id text NOT NULL,
    password text,
    access_token text,
    refresh_token text,
    id_token text,
    scope text,
    access_token_expires_at timestamp(3) with time zone,
    refresh_token_expires_at timestamp(3) with time zone,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.api_key (
    id integer NOT NULL,
    key_hash text NOT NULL,
    ending text NOT NULL,
    name text NOT NULL,
    username text NOT NULL,
    scopes text[],
    created_at timestamp(3) with time zone NOT NULL,
    expires_at timestamp(3) with time zone,
    last_used_at timestamp(3) with time zone,
    revoked_at timestamp(3) with time zone
);
CREATE SEQUENCE public.api_key_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.api_key_id_seq OWNED BY public.api_key.id;
CREATE TABLE public.attachment (
    id uuid NOT NULL,
    uploader text NOT NULL,
    name text NOT NULL,
    size integer NOT NULL,
    content bytea NOT NULL,
    expires_at timestamp(3) with time zone
);
CREATE TABLE public.attachment_use (
    attachment_id uuid NOT NULL,
    instance_id bigint NOT NULL,
    field text NOT NULL
);
CREATE TABLE public.audit_entry (
    id bigint NOT NULL,
    at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    reason text,
    details json
);
CREATE SEQUENCE public.audit_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_entry_id_seq OWNED BY public.audit_entry.id;
CREATE TABLE public.call_attempt (
    instance_id bigint NOT NULL,
    id bigint NOT NULL,
    call integer NOT NULL,
    leg integer NOT NULL,
    started_at timestamp(3) with time zone,
    duration_ms integer,
    outcome text NOT NULL,
    status integer,
    problem text,
    message text
);
CREATE SEQUENCE public.call_attempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.call_attempt_id_seq OWNED BY public.call_attempt.id;
CREATE TABLE public.call_report (
    instance_id bigint NOT NULL,
    call integer NOT NULL,
    heeded boolean NOT NULL,
    outcome text NOT NULL,
    at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.connection (
    name text NOT NULL,
    base_url text NOT NULL,
    header_names text[],
    sealed_headers text,
    concurrency integer NOT NULL
);
CREATE TABLE public.copy (
    instance_id bigint NOT NULL,
    username text NOT NULL,
    copied_at timestamp(3) with time zone NOT NULL,
    read_at timestamp(3) with time zone
);
CREATE TABLE public.department (
    name text NOT NULL,
    parent text,
    heads text[] DEFAULT ARRAY[]::text[],
    supervisors text[] DEFAULT ARRAY[]::text[],
    former_names text[] DEFAULT ARRAY[]::text[]
);
CREATE TABLE public.design_snapshot (
    design_id integer NOT NULL,
    revision integer NOT NULL,
    content json NOT NULL,
    saved_by text NOT NULL,
    saved_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.directory (
    id integer DEFAULT 1 NOT NULL,
    revision bigint NOT NULL,
    calendar jsonb,
    CONSTRAINT directory_is_one_row CHECK ((id = 1))
);
CREATE SEQUENCE public.directory_revision_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.directory_revision_seq OWNED BY public.directory.revision;
CREATE TABLE public.done_task (
    instance_id bigint NOT NULL,
    task integer NOT NULL,
    username text NOT NULL,
    node text NOT NULL,
    outcome text NOT NULL,
    opened_at timestamp(3) with time zone NOT NULL,
    done_at timestamp(3) with time zone NOT NULL,
    due_at timestamp(3) with time zone
);
CREATE TABLE public.feed_clock (
    server_started_at timestamp(6) with time zone NOT NULL,
    shift bigint NOT NULL
);
CREATE TABLE public.history (
    instance_id bigint NOT NULL,
    seq integer NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    events json NOT NULL,
    names json NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.idempotency_record (
    id text NOT NULL,
    fingerprint text NOT NULL,
    reply text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.inbox_item (
    instance_id bigint NOT NULL,
    task integer NOT NULL,
    username text NOT NULL,
    node text NOT NULL,
    opened_at timestamp(3) with time zone NOT NULL,
    due_at timestamp(3) with time zone
)
WITH (vacuum_truncate=off);
CREATE TABLE public.incident (
    instance_id bigint NOT NULL,
    number integer NOT NULL,
    node text NOT NULL,
    reason text NOT NULL,
    raised_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.installation (
    id uuid NOT NULL
);
CREATE TABLE public.job (
    id bigint NOT NULL,
    kind text NOT NULL,
    key text,
    instance_id bigint,
    connection text,
    lane text,
    payload json NOT NULL,
    run_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    leased boolean DEFAULT false NOT NULL,
    stopped boolean DEFAULT false NOT NULL
)
WITH (vacuum_truncate=off);
CREATE SEQUENCE public.job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.job_id_seq OWNED BY public.job.id;
CREATE TABLE public.mail_server (
    id integer DEFAULT 1 NOT NULL,
    host text NOT NULL,
    port integer NOT NULL,
    security text NOT NULL,
    "user" text,
    sealed_password text,
    sender text NOT NULL,
    site_url text NOT NULL,
    locale text NOT NULL,
    tried_at timestamp(3) with time zone,
    problem text,
    CONSTRAINT mail_server_is_one_row CHECK ((id = 1))
);
CREATE TABLE public.notice (
    instance_id bigint NOT NULL,
    seq integer NOT NULL,
    event integer NOT NULL,
    username text NOT NULL,
    kind text NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    unread boolean DEFAULT true NOT NULL
);
CREATE TABLE public.password_tries (
    id text NOT NULL,
    count integer NOT NULL,
    since timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.person (
    id text DEFAULT (gen_random_uuid())::text NOT NULL,
    username text NOT NULL,
    handle text NOT NULL,
    name text NOT NULL,
    email text,
    active boolean DEFAULT true NOT NULL,
    access public.access DEFAULT 'member'::public.access NOT NULL,
    manager text,
    departments text[] DEFAULT ARRAY[]::text[],
    roles jsonb DEFAULT '[]'::jsonb NOT NULL,
    posts jsonb DEFAULT '[]'::jsonb NOT NULL,
    email_verified boolean DEFAULT false NOT NULL,
    image text,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.preference (
    username text NOT NULL,
    locale text,
    time_zone text,
    not_in_app text[] DEFAULT ARRAY[]::text[],
    not_by_mail text[] DEFAULT ARRAY[]::text[]
);
CREATE TABLE public.process_define (
    id integer NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    title text NOT NULL,
    category text,
    content json NOT NULL,
    original json,
    children text[] DEFAULT ARRAY[]::text[],
    note text,
    enabled boolean DEFAULT true NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    published_by text NOT NULL,
    published_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public.process_define_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.process_define_id_seq OWNED BY public.process_define.id;
CREATE TABLE public.process_design (
    id integer NOT NULL,
    name text NOT NULL,
    title text NOT NULL,
    category text,
    revision integer DEFAULT 1 NOT NULL,
    created_by text NOT NULL,
    updated_by text NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    published_version integer,
    published_revision integer
);
CREATE SEQUENCE public.process_design_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.process_design_id_seq OWNED BY public.process_design.id;
CREATE TABLE public.process_instance (
    id bigint NOT NULL,
    define_id integer NOT NULL,
    subflows json,
    starter text NOT NULL,
    business_key text,
    status text NOT NULL,
    state json NOT NULL,
    actions integer NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    due_at timestamp(3) with time zone,
    ended_at timestamp(3) with time zone,
    insiders jsonb,
    has_queue boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.process_instance_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.process_instance_id_seq OWNED BY public.process_instance.id;
CREATE TABLE public.request_draft (
    username text NOT NULL,
    id text NOT NULL,
    flow text NOT NULL,
    content text NOT NULL,
    saved_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.request_text (
    instance_id bigint NOT NULL,
    words tsvector NOT NULL,
    circles json
);
CREATE TABLE public.secret_check (
    id integer DEFAULT 1 NOT NULL,
    fingerprint text NOT NULL,
    sealed text
);
CREATE TABLE public.seen (
    instance_id bigint NOT NULL,
    username text NOT NULL,
    seq integer NOT NULL
);
CREATE TABLE public.session (
    id text NOT NULL,
    token text NOT NULL,
    person_id text NOT NULL,
    ip_address text,
    user_agent text,
    expires_at timestamp(3) with time zone NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.sign_in_link (
    token_hash text NOT NULL,
    username text,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.stand_in (
    id integer NOT NULL,
    holder text NOT NULL,
    deputy text NOT NULL,
    flows text[] DEFAULT ARRAY[]::text[],
    starts_at timestamp(3) with time zone,
    ends_at timestamp(3) with time zone,
    enabled boolean DEFAULT true NOT NULL,
    CONSTRAINT stand_in_ends_after_it_starts CHECK ((starts_at < ends_at)),
    CONSTRAINT stand_in_is_someone_else CHECK ((holder <> deputy))
);
CREATE SEQUENCE public.stand_in_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.stand_in_id_seq OWNED BY public.stand_in.id;
CREATE TABLE public.version_counter (
    name text NOT NULL,
    last integer NOT NULL
);
CREATE TABLE public.webhook (
    id uuid NOT NULL,
    url text NOT NULL,
    events text[],
    flows text[],
    hidden_fields boolean NOT NULL,
    enabled boolean NOT NULL,
    sealed_secret text NOT NULL,
    sealed_old_secret text,
    old_secret_until timestamp(3) with time zone,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.webhook_delivery (
    id bigint NOT NULL,
    webhook_id uuid NOT NULL,
    event_id text NOT NULL,
    instance_id bigint NOT NULL,
    parcel json NOT NULL,
    state text NOT NULL,
    attempts integer NOT NULL,
    tried_at timestamp(3) with time zone NOT NULL,
    status integer,
    problem text
);
CREATE SEQUENCE public.webhook_delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.webhook_delivery_id_seq OWNED BY public.webhook_delivery.id;
ALTER TABLE ONLY business.claims ALTER COLUMN id SET DEFAULT nextval('business.claims_id_seq'::regclass);
ALTER TABLE ONLY public.api_key ALTER COLUMN id SET DEFAULT nextval('public.api_key_id_seq'::regclass);
ALTER TABLE ONLY public.audit_entry ALTER COLUMN id SET DEFAULT nextval('public.audit_entry_id_seq'::regclass);
ALTER TABLE ONLY public.call_attempt ALTER COLUMN id SET DEFAULT nextval('public.call_attempt_id_seq'::regclass);
ALTER TABLE ONLY public.directory ALTER COLUMN revision SET DEFAULT nextval('public.directory_revision_seq'::regclass);
ALTER TABLE ONLY public.job ALTER COLUMN id SET DEFAULT nextval('public.job_id_seq'::regclass);
ALTER TABLE ONLY public.process_define ALTER COLUMN id SET DEFAULT nextval('public.process_define_id_seq'::regclass);
ALTER TABLE ONLY public.process_design ALTER COLUMN id SET DEFAULT nextval('public.process_design_id_seq'::regclass);
ALTER TABLE ONLY public.process_instance ALTER COLUMN id SET DEFAULT nextval('public.process_instance_id_seq'::regclass);
ALTER TABLE ONLY public.stand_in ALTER COLUMN id SET DEFAULT nextval('public.stand_in_id_seq'::regclass);
ALTER TABLE ONLY public.webhook_delivery ALTER COLUMN id SET DEFAULT nextval('public.webhook_delivery_id_seq'::regclass);
INSERT INTO business.claims VALUES
	(1, 3, 'running', 12.50, '[{"id": "9fc64776-4678-42e3-899c-961a251b3dc2", "name": "收据.txt", "size": 15}]');
INSERT INTO public._prisma_migrations VALUES
	('28f82e13-1e0b-4adc-9f32-6a68f982a4dc', '78d117cc7ea8807b86a29b644a27592c4092c85e15a5b93086f3f85d11b666bd', '2027-01-01 21:37:21.451165+00', '0001_tables', NULL, NULL, '2027-01-01 21:37:21.352143+00', 1),
	('f1837809-9300-4bae-bb20-b2a2c25af0e7', '3aa68a721dd55904092759f1aedfcb1baeacc6c4ec9c8bc113213587ff30ad8b', '2027-01-01 21:37:21.473905+00', '0002_directory_revision', NULL, NULL, '2027-01-01 21:37:21.455578+00', 1),
	('9eac4d99-8c18-486c-8f5d-a073c4ec9c77', '7b72a1458af33e2268c42dde991d96bf48934d4c4d407a380b64897cafee332b', '2027-01-01 21:37:21.479425+00', '0003_installation', NULL, NULL, '2027-01-01 21:37:21.4748+00', 1),
	('766c684a-b71d-415e-b914-2a14956e7e87', 'e67f0a819e20c980f50ada69c7071e4a195829d687931ef3ea5fab70c7aa8dfe', '2027-01-01 21:37:21.485225+00', '0004_search_index', NULL, NULL, '2027-01-01 21:37:21.48366+00', 1),
	('222a84da-5846-4745-8ecc-a94d76ec4708', '80a6bbce85eb7139bdb35319c7a0e94ce9996b9759c569f6b446b03a0ec2cb43', '2027-01-01 21:37:21.490633+00', '0005_queue_tables', NULL, NULL, '2027-01-01 21:37:21.485778+00', 1),
	('0ea7ea21-3ff8-40e9-8489-c164f656ff95', '86ad16f83f65ad2d151330a17eec2b6740d22c345fecfa49d3b80bd741b970a4', '2027-01-01 21:37:21.50245+00', '0006_events', NULL, NULL, '2027-01-01 21:37:21.500504+00', 1),
	('f5217fbb-23bb-4577-829a-cdb876fca6e7', 'bfb10f5ea09c013078c241b167fe056216664f6fb6ec62e600226770506df082', '2027-01-01 21:37:21.513813+00', '0007_mail_switch', NULL, NULL, '2027-01-01 21:37:21.506075+00', 1);
INSERT INTO public.attachment VALUES
	('9fc64776-4678-42e3-899c-961a251b3dc2', 'ann', '收据.txt', 15, '\x546178692c2031322e353020e282ac', NULL);
INSERT INTO public.attachment_use VALUES
	('9fc64776-4678-42e3-899c-961a251b3dc2', 3, 'receipts');
INSERT INTO public.audit_entry VALUES
	(1, '2027-01-01 21:37:23.094+00', '@assent', 'directory.savePerson', 'person:admin', NULL, '{"username":"admin","name":"Admin","access":"administrator"}'),
	(2, '2027-01-01 21:37:23.269+00', '@assent', 'directory.import', 'directory', NULL, '{"created":4,"updated":0,"unchanged":0,"deactivated":0,"departmentsCreated":0,"handedOver":0,"administrators":[]}'),
	(3, '2027-01-01 21:37:23.681+00', '@assent', 'connection.save', 'connection:bank', NULL, '{"baseUrl":"http://127.0.0.1:42625","headerNames":["Authorization"],"concurrency":20}'),
	(4, '2027-01-01 21:37:24.167+00', '@assent', 'processDefine.deploy', 'flow:start', NULL, '{"version":1}'),
	(5, '2027-01-01 21:37:24.316+00', '@assent', 'processDefine.deploy', 'flow:end', NULL, '{"version":1}'),
	(6, '2027-01-01 21:37:24.655+00', '@assent', 'processDefine.deploy', 'flow:approval', NULL, '{"version":1}'),
	(7, '2027-01-01 21:37:24.842+00', '@assent', 'processDefine.deploy', 'flow:fork', NULL, '{"version":1}'),
	(8, '2027-01-01 21:37:24.954+00', '@assent', 'processDefine.deploy', 'flow:join', NULL, '{"version":1}'),
	(9, '2027-01-01 21:37:25.072+00', '@assent', 'processDefine.deploy', 'flow:timer', NULL, '{"version":1}'),
	(10, '2027-01-01 21:37:25.254+00', '@assent', 'processDefine.deploy', 'flow:subprocess', NULL, '{"version":1}'),
	(11, '2027-01-01 21:37:25.434+00', '@assent', 'processDefine.deploy', 'flow:query', NULL, '{"version":1}'),
	(12, '2027-01-01 21:37:25.565+00', '@assent', 'processDefine.deploy', 'flow:command', NULL, '{"version":1}'),
	(13, '2027-01-01 21:37:25.618+00', '@assent', 'processDefine.deploy', 'flow:undo', NULL, '{"version":1}'),
	(14, '2027-01-01 21:37:25.717+00', '@assent', 'processDefine.deploy', 'flow:decision', NULL, '{"version":1}'),
	(15, '2027-01-01 21:37:25.854+00', '@assent', 'processDefine.deploy', 'flow:copy', NULL, '{"version":1}'),
	(16, '2027-01-01 21:37:25.899+00', '@assent', 'processDefine.deploy', 'flow:custom', NULL, '{"version":1}');
INSERT INTO public.call_attempt VALUES
	(8, 1, 2, 0, '2027-01-01 21:37:27.06+00', 75, 'unknown', 503, NULL, '{"key":"dd93adaa30bbbe1f33b2d680222d73b00acc26c0"}'),
	(9, 2, 2, 0, '2027-01-01 21:37:27.232+00', 22, 'unknown', 503, NULL, '{"key":"26a15d0143ba585e3d78c3818b296089cfb78fd5"}'),
	(10, 3, 2, 0, '2027-01-01 21:37:27.385+00', 30, 'applied', 200, NULL, NULL),
	(10, 4, 2, 1, '2027-01-01 21:37:27.609+00', 37, 'unknown', 503, NULL, '{"key":"1e478dc9774ed753a3e13ed37b8cdbae437db57b"}');
INSERT INTO public.connection VALUES
	('bank', 'http://127.0.0.1:42625', '{Authorization}', 'QnTKTEWZshvqonfP0D1K8eIwgY0nVbEr/GQwE/8jqvXnWxSjGAPCCUrD0pdCY6X2FHqPD55vvwI0d2kq2Q==', 20);
INSERT INTO public.directory VALUES
	(1, 7, NULL);
INSERT INTO public.done_task VALUES
	(1, 3, 'bob', 'bob', 'returned', '2027-01-01 21:37:26.046+00', '2027-01-01 21:37:26.182+00', NULL),
	(2, 3, 'bob', 'bob', 'agreed', '2027-01-01 21:37:26.222+00', '2027-01-01 21:37:26.283+00', NULL),
	(3, 3, 'bob', 'board', 'agreed', '2027-01-01 21:37:26.318+00', '2027-01-01 21:37:26.646+00', NULL),
	(5, 5, 'bob', 'bob', 'agreed', '2027-01-01 21:37:26.827+00', '2027-01-01 21:37:26.877+00', NULL),
	(10, 4, 'bob', 'bob', 'rejected', '2027-01-01 21:37:27.419+00', '2027-01-01 21:37:27.563+00', NULL);
INSERT INTO public.feed_clock VALUES
	('2027-01-01 21:37:21.216001+00', 1798839441517456);
INSERT INTO public.history VALUES
	(1, 1, '2027-01-01 21:37:26.046+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"StepAssigned","node":"bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"TaskOpened","task":3,"node":"bob","actors":["bob"]}]', '{"ann":"ANN","bob":"BOB"}', 1798839441518207),
	(1, 2, '2027-01-01 21:37:26.182+00', '[{"type":"RequestReturned","node":"bob","task":3,"actor":"bob","comment":"Seen","to":"start","how":"returnToStarter","resumes":false},{"type":"TaskClosed","task":3,"node":"bob","actors":["bob"]},{"type":"TaskOpened","task":5,"node":"start","actors":["ann"]}]', '{"bob":"BOB"}', 1798839441518209),
	(2, 1, '2027-01-01 21:37:26.222+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"StepAssigned","node":"bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"TaskOpened","task":3,"node":"bob","actors":["bob"]}]', '{"ann":"ANN","bob":"BOB"}', 1798839441518211),
	(2, 2, '2027-01-01 21:37:26.283+00', '[{"type":"TaskAgreed","node":"bob","task":3,"actor":"bob","comment":"Seen","revision":0},{"type":"TaskClosed","task":3,"node":"bob","actors":["bob"]},{"type":"RequestEnded","outcome":"completed"}]', '{"bob":"BOB"}', 1798839441518213),
	(3, 1, '2027-01-01 21:37:26.318+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50","receipts":[{"id":"9fc64776-4678-42e3-899c-961a251b3dc2","name":"收据.txt","size":15}]}},{"type":"StepAssigned","node":"board","people":["bob","cat","dan"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob","cat","dan"]},"found":["bob","cat","dan"]}]},{"type":"TaskOpened","task":3,"node":"board","actors":["bob"]},{"type":"TaskOpened","task":4,"node":"board","actors":["cat"]},{"type":"TaskOpened","task":5,"node":"board","actors":["dan"]}]', '{"ann":"ANN","bob":"BOB","cat":"CAT","dan":"DAN"}', 1798839441518214),
	(3, 2, '2027-01-01 21:37:26.646+00', '[{"type":"TaskAgreed","node":"board","task":3,"actor":"bob","comment":"Seen","revision":0},{"type":"TaskClosed","task":3,"node":"board","actors":["bob"]}]', '{"bob":"BOB"}', 1798839441518218),
	(4, 1, '2027-01-01 21:37:26.73+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"StepAssigned","node":"bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"StepAssigned","node":"cat","people":["cat"],"why":[{"kind":"rule","rule":{"type":"users","users":["cat"]},"found":["cat"]}]},{"type":"TaskOpened","task":5,"node":"bob","actors":["bob"]},{"type":"TaskOpened","task":6,"node":"cat","actors":["cat"]}]', '{"ann":"ANN","bob":"BOB","cat":"CAT"}', 1798839441518221),
	(5, 1, '2027-01-01 21:37:26.827+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"StepAssigned","node":"bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"StepAssigned","node":"cat","people":["cat"],"why":[{"kind":"rule","rule":{"type":"users","users":["cat"]},"found":["cat"]}]},{"type":"TaskOpened","task":5,"node":"bob","actors":["bob"]},{"type":"TaskOpened","task":6,"node":"cat","actors":["cat"]}]', '{"ann":"ANN","bob":"BOB","cat":"CAT"}', 1798839441518223),
	(5, 2, '2027-01-01 21:37:26.877+00', '[{"type":"TaskAgreed","node":"bob","task":5,"actor":"bob","comment":"Seen","revision":0},{"type":"TaskClosed","task":5,"node":"bob","actors":["bob"]}]', '{"bob":"BOB"}', 1798839441518225),
	(6, 1, '2027-01-01 21:37:26.906+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"TimerSet","node":"wait","until":1799012246906}]', '{"ann":"ANN"}', 1798839441518227),
	(7, 1, '2027-01-01 21:37:26.946+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"SubprocessStarted","node":"subprocess","flow":"start"},{"type":"StepAssigned","node":"subprocess/bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"TaskOpened","task":5,"node":"subprocess/bob","actors":["bob"]}]', '{"ann":"ANN","bob":"BOB"}', 1798839441518228),
	(8, 1, '2027-01-01 21:37:27.012+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"CallStarted","call":2,"node":"query","input":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518230),
	(9, 1, '2027-01-01 21:37:27.184+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"CallStarted","call":2,"node":"command","input":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518235),
	(10, 1, '2027-01-01 21:37:27.319+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}},{"type":"CallStarted","call":2,"node":"command","input":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518239),
	(10, 2, '2027-01-01 21:37:27.419+00', '[{"type":"CallSettled","call":2,"node":"command","outcome":"applied","output":{"key":"5ea794c9df2ec978f07f82f2fbee9b3f3aeb438a"}},{"type":"StepAssigned","node":"bob","people":["bob"],"why":[{"kind":"rule","rule":{"type":"users","users":["bob"]},"found":["bob"]}]},{"type":"TaskOpened","task":4,"node":"bob","actors":["bob"]}]', '{"bob":"BOB"}', 1798839441518242),
	(10, 3, '2027-01-01 21:37:27.563+00', '[{"type":"TaskRejected","node":"bob","task":4,"actor":"bob","comment":"Seen","revision":0},{"type":"CompensationStarted","outcome":"rejected","cause":{"reason":"rejected","node":"bob"}},{"type":"UndoStarted","call":2,"node":"command","index":0,"body":{"input":{"amount":"12.50"},"output":{"key":"5ea794c9df2ec978f07f82f2fbee9b3f3aeb438a"},"cause":{"reason":"rejected","node":"bob"},"hints":{}}},{"type":"TaskClosed","task":4,"node":"bob","actors":["bob"]}]', '{"bob":"BOB"}', 1798839441518244),
	(11, 1, '2027-01-01 21:37:27.699+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518248),
	(11, 2, '2027-01-01 21:37:27.699+00', '[{"type":"IncidentRaised","incident":2,"node":"decision","reason":"UNKNOWN_HANDLER","detail":"choose"}]', '{}', 1798839441518248),
	(12, 1, '2027-01-01 21:37:27.743+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518251),
	(12, 2, '2027-01-01 21:37:27.743+00', '[{"type":"IncidentRaised","incident":2,"node":"copy","reason":"UNKNOWN_HANDLER","detail":"onCall"}]', '{}', 1798839441518251),
	(13, 1, '2027-01-01 21:37:27.783+00', '[{"type":"RequestStarted","actor":"ann","form":{"amount":"12.50"}}]', '{"ann":"ANN"}', 1798839441518253),
	(13, 2, '2027-01-01 21:37:27.783+00', '[{"type":"IncidentRaised","incident":2,"node":"stamp","reason":"UNKNOWN_HANDLER","detail":"stamp"}]', '{}', 1798839441518253);
INSERT INTO public.idempotency_record VALUES
	('DbaBcKGPNlseydFrfxH84h9J24GT7R_raIa8-wwjA2w', 'V5I_obI5nShCFvQf7N_rdlyrYhklhBfPu204PSKE6UY', '{"data":{"id":"1","state":"running","openTasks":[{"id":"1-3","node":"bob","actors":["bob"]}],"incidents":[]}}', '2027-01-01 21:37:26.046+00'),
	('8ov3nhy8404rWUsQ_uiCioJJKV3PpcayMVNMVw6B1Wk', 'cHQYMBm8nlYfokg5DgayNuI2lDW3A7IcbymYCkj64O4', '{"data":{"id":"2","state":"running","openTasks":[{"id":"2-3","node":"bob","actors":["bob"]}],"incidents":[]}}', '2027-01-01 21:37:26.222+00'),
	('xBc9-QxSCDtCd7MmVNLrZaBhBrIt65bXRFn4L84089k', 'WdJtL6HuNDmqih13WET22C_nm7NGK3TCpsUh3MC65Ew', '{"data":{"id":"3","state":"running","openTasks":[{"id":"3-3","node":"board","actors":["bob"]},{"id":"3-4","node":"board","actors":["cat"]},{"id":"3-5","node":"board","actors":["dan"]}],"incidents":[]}}', '2027-01-01 21:37:26.318+00'),
	('-RatDf8Rx32M8iq5bi7hb3O4J9oIMeqJd7Y1FXHeoQc', 'mBHKDYMISFC0hCYbLQ_XDJIxCunj0KQMEHdrgHXEZrg', '{"data":{"id":"4","state":"running","openTasks":[{"id":"4-5","node":"bob","actors":["bob"]},{"id":"4-6","node":"cat","actors":["cat"]}],"incidents":[]}}', '2027-01-01 21:37:26.73+00'),
	('_MgT3BVWdVDOJcKnqHrvEeXFzcCtNvI_Vw5KhYRRces', 'cyVvfXXNQcPWn7oeh0HfXRdAi-IMl0u4qoZzJOMpRcw', '{"data":{"id":"5","state":"running","openTasks":[{"id":"5-5","node":"bob","actors":["bob"]},{"id":"5-6","node":"cat","actors":["cat"]}],"incidents":[]}}', '2027-01-01 21:37:26.827+00'),
	('POebU5xKjYAxZFfcuyr3i4lf2KeldD9dF31CJbBRxW8', '45TYe_mxhlllAgwXbA9KjV_1rqOKMJo7LDDZiCMlX0s', '{"data":{"id":"6","state":"running","openTasks":[],"incidents":[]}}', '2027-01-01 21:37:26.906+00'),
	('IXSO1OTnPLd16fZCdBjEZliG3pnUnMZW3s3dnO9KofU', 'y_FXCL_gtdw4KnA6zQiYHmACNFpXDlRHfK3JSR2xEKM', '{"data":{"id":"7","state":"running","openTasks":[{"id":"7-5","node":"subprocess/bob","actors":["bob"]}],"incidents":[]}}', '2027-01-01 21:37:26.946+00'),
	('yz8FSHtPO1TP3y_-J42qEpwNrlC5WHY65v6AlnBacY4', 'bTjDjRgbNj8R5I3pr1TFS2PWhYK8NhfH7qz2bBboO48', '{"data":{"id":"8","state":"running","openTasks":[],"incidents":[]}}', '2027-01-01 21:37:27.012+00'),
	('-rAZW9A42Y5VBRHREgludPuJLo7vckQ2DPEWRmWiHow', '5ZswzYsxKS5pTtQnchBXs-UhEeCVzLT-Dh2taaaZLWc', '{"data":{"id":"9","state":"running","openTasks":[],"incidents":[]}}', '2027-01-01 21:37:27.184+00'),
	('Wjhs_Bzm95GfYq5CkTmU4-jwlf1zj0iw3gLbxW_VeTk', 'WoomNhYfSbapYfKz44R-qz8O71sNdxOxdOqOdfybs2Q', '{"data":{"id":"10","state":"running","openTasks":[],"incidents":[]}}', '2027-01-01 21:37:27.319+00'),
	('PjaxmE3rXd4wCFlJZ6L8bON65cS8us6WSis9dE62MbM', 'PVHBP_Q7bYsGxd1_x1V9_e_4GdPdAXVRGGEaHFc4H3s', '{"data":{"id":"11","state":"running","openTasks":[],"incidents":[{"id":"11-2","node":"decision","reason":"UNKNOWN_HANDLER","detail":"choose","repairs":["retry"]}]}}', '2027-01-01 21:37:27.699+00'),
	('ibaR4x2d5iXBHFM8xQvn-0zt6MLcUzjALRPv4vsNx5c', 'mS5nshcRbv7CY3wBocLhDxbHaQ8Yd4vcjmpLJjpFCFk', '{"data":{"id":"12","state":"running","openTasks":[],"incidents":[{"id":"12-2","node":"copy","reason":"UNKNOWN_HANDLER","detail":"onCall","repairs":["retry"]}]}}', '2027-01-01 21:37:27.743+00'),
	('hEGuL_hL9OUuEk_kK_NULgAimIeRpj8bdy8tRVIDBSA', 'xMlchsPkHupK9qj0ux8BCCAz7uLsDxDXSB68lLvMVdQ', '{"data":{"id":"13","state":"running","openTasks":[],"incidents":[{"id":"13-2","node":"stamp","reason":"UNKNOWN_HANDLER","detail":"stamp","repairs":["retry"]}]}}', '2027-01-01 21:37:27.783+00');
INSERT INTO public.inbox_item VALUES
	(1, 5, 'ann', 'start', '2027-01-01 21:37:26.182+00', NULL),
	(3, 4, 'cat', 'board', '2027-01-01 21:37:26.318+00', NULL),
	(3, 5, 'dan', 'board', '2027-01-01 21:37:26.318+00', NULL),
	(4, 5, 'bob', 'bob', '2027-01-01 21:37:26.73+00', NULL),
	(4, 6, 'cat', 'cat', '2027-01-01 21:37:26.73+00', NULL),
	(5, 6, 'cat', 'cat', '2027-01-01 21:37:26.827+00', NULL),
	(7, 5, 'bob', 'subprocess/bob', '2027-01-01 21:37:26.946+00', NULL);
INSERT INTO public.incident VALUES
	(11, 2, 'decision', 'UNKNOWN_HANDLER', '2027-01-01 21:37:27.699+00'),
	(12, 2, 'copy', 'UNKNOWN_HANDLER', '2027-01-01 21:37:27.743+00'),
	(13, 2, 'stamp', 'UNKNOWN_HANDLER', '2027-01-01 21:37:27.783+00');
INSERT INTO public.installation VALUES
	('bd142383-ce60-479a-9f72-b56b3d1f9027');
INSERT INTO public.job VALUES
	(1, 'timer', 'timer:3', 3, NULL, NULL, '1799082000000', '2027-01-04 17:00:00+00', 0, false, false),
	(2, 'timer', 'timer:6', 6, NULL, NULL, '1799012246906', '2027-01-03 21:37:26.906+00', 0, false, false),
	(3, 'timer', 'timer:8', 8, NULL, NULL, '1798840347012', '2027-01-01 21:52:27.012+00', 0, false, false),
	(4, 'call', 'call:8-2', 8, 'bank', NULL, '{"call":2,"leg":0,"node":"query","target":{"connection":"bank","path":"/busy/rate"},"body":"{\"amount\":\"12.50\"}","timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000},"reads":true,"repliesLater":false,"progress":{"claim":1,"attempts":1,"mayHaveApplied":false}}', '2027-01-01 21:37:27.989+00', 1, false, false),
	(5, 'timer', 'timer:9', 9, NULL, NULL, '1798840347184', '2027-01-01 21:52:27.184+00', 0, false, false),
	(6, 'call', 'call:9-2', 9, 'bank', NULL, '{"call":2,"leg":0,"node":"command","target":{"connection":"bank","path":"/busy/pay"},"body":"{\"amount\":\"12.50\"}","timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000},"reads":false,"repliesLater":false,"progress":{"claim":1,"attempts":1,"mayHaveApplied":true}}', '2027-01-01 21:37:28.084+00', 1, false, false),
	(9, 'timer', 'timer:10', 10, NULL, NULL, '1798840347563', '2027-01-01 21:52:27.563+00', 0, false, false),
	(10, 'call', 'call:10-2', 10, 'bank', NULL, '{"call":2,"leg":1,"node":"command","target":{"connection":"bank","path":"/busy/refund"},"body":"{\"input\":{\"amount\":\"12.50\"},\"output\":{\"key\":\"5ea794c9df2ec978f07f82f2fbee9b3f3aeb438a\"},\"cause\":{\"reason\":\"rejected\",\"node\":\"bob\"},\"hints\":{}}","timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000},"reads":false,"repliesLater":false,"progress":{"claim":1,"attempts":1,"mayHaveApplied":true}}', '2027-01-01 21:37:28.549+00', 1, false, false);
INSERT INTO public.notice VALUES
	(1, 2, 0, 'ann', 'return', '2027-01-01 21:37:26.182+00', true),
	(2, 2, 2, 'ann', 'outcome', '2027-01-01 21:37:26.283+00', true),
	(11, 2, 0, 'admin', 'incident', '2027-01-01 21:37:27.699+00', true),
	(12, 2, 0, 'admin', 'incident', '2027-01-01 21:37:27.743+00', true),
	(13, 2, 0, 'admin', 'incident', '2027-01-01 21:37:27.783+00', true);
INSERT INTO public.person VALUES
	('99928fce-2222-4d24-82b3-6d44eabf5180', 'admin', 'admin', 'Admin', NULL, true, 'administrator', NULL, '{}', '[]', '[]', false, NULL, '2027-01-01 21:37:22.316+00', '2027-01-01 21:37:22.316+00'),
	('63d66547-3e2a-4ab3-8a52-3591d5ad2bf3', 'ann', 'ann', 'ANN', NULL, true, 'member', NULL, '{}', '[]', '[]', false, NULL, '2027-01-01 21:37:23.215+00', '2027-01-01 21:37:23.215+00'),
	('137c7d61-8b92-470b-b104-5acb695d0bca', 'bob', 'bob', 'BOB', NULL, true, 'member', NULL, '{}', '[]', '[]', false, NULL, '2027-01-01 21:37:23.215+00', '2027-01-01 21:37:23.215+00'),
	('f316f1ea-2e11-443f-ab47-f0298816b54a', 'cat', 'cat', 'CAT', NULL, true, 'member', NULL, '{}', '[]', '[]', false, NULL, '2027-01-01 21:37:23.215+00', '2027-01-01 21:37:23.215+00'),
	('92a8fef8-5c0e-4931-81cf-ff6053cf8960', 'dan', 'dan', 'DAN', NULL, true, 'member', NULL, '{}', '[]', '[]', false, NULL, '2027-01-01 21:37:23.215+00', '2027-01-01 21:37:23.215+00');
INSERT INTO public.process_define VALUES
	(1, 'start', 1, 'start', NULL, '{"format":1,"name":"start","title":"start","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"bob","type":"approval","approvers":[{"type":"users","users":["bob"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"bob"},{"from":"bob","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:24.148+00'),
	(2, 'end', 1, 'end', NULL, '{"format":1,"name":"end","title":"end","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"bob","type":"approval","approvers":[{"type":"users","users":["bob"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"bob"},{"from":"bob","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:24.295+00'),
	(3, 'approval', 1, 'approval', NULL, '{"format":1,"name":"approval","title":"approval","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"board","type":"approval","approvers":[{"type":"users","users":["bob","cat","dan"]}],"mode":"vote","quorum":2,"onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun","reminder":{"first":{"after":"1d"}}},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"board"},{"from":"board","to":"end"}],"withdraw":"untilEnd","businessTable":{"table":"claims","mode":"SYNC"},"owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:24.638+00'),
	(4, 'fork', 1, 'fork', NULL, '{"format":1,"name":"fork","title":"fork","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"fork","type":"fork"},{"id":"bob","type":"approval","approvers":[{"type":"users","users":["bob"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"},{"id":"join","type":"join"},{"id":"end","type":"end"},{"id":"cat","type":"approval","approvers":[{"type":"users","users":["cat"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"}],"edges":[{"from":"start","to":"fork"},{"from":"fork","to":"bob"},{"from":"bob","to":"join"},{"from":"join","to":"end"},{"from":"fork","to":"cat"},{"from":"cat","to":"join"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:24.811+00'),
	(5, 'join', 1, 'join', NULL, '{"format":1,"name":"join","title":"join","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"fork","type":"fork"},{"id":"bob","type":"approval","approvers":[{"type":"users","users":["bob"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"},{"id":"join","type":"join"},{"id":"end","type":"end"},{"id":"cat","type":"approval","approvers":[{"type":"users","users":["cat"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"}],"edges":[{"from":"start","to":"fork"},{"from":"fork","to":"bob"},{"from":"bob","to":"join"},{"from":"join","to":"end"},{"from":"fork","to":"cat"},{"from":"cat","to":"join"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:24.944+00'),
	(6, 'timer', 1, 'timer', NULL, '{"format":1,"name":"timer","title":"timer","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"wait","type":"timer","until":{"after":"2d","clock":"elapsed"}},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"wait"},{"from":"wait","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.06+00'),
	(7, 'subprocess', 1, 'subprocess', NULL, '{"format":1,"name":"subprocess","title":"subprocess","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"subprocess","type":"subprocess","flow":"start","onReject":"reject"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"subprocess"},{"from":"subprocess","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{start}', NULL, true, false, '@assent', '2027-01-01 21:37:25.239+00'),
	(8, 'query', 1, 'query', NULL, '{"format":1,"name":"query","title":"query","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"query","call":{"connection":"bank","path":"/busy/rate","input":{"amount":"form.amount"}},"timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000,"incidentAfter":"15m"},"type":"query"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"query"},{"from":"query","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.43+00'),
	(9, 'command', 1, 'command', NULL, '{"format":1,"name":"command","title":"command","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"command","call":{"connection":"bank","path":"/busy/pay","input":{"amount":"form.amount"}},"timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000,"incidentAfter":"15m"},"type":"command","undo":{"connection":"bank","path":"/busy/refund"}},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"command"},{"from":"command","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.539+00'),
	(10, 'undo', 1, 'undo', NULL, '{"format":1,"name":"undo","title":"undo","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"command","call":{"connection":"bank","path":"/pay","input":{"amount":"form.amount"}},"timeoutMs":10000,"retry":{"firstDelayMs":1000,"maxDelayMs":300000,"incidentAfter":"15m"},"type":"command","undo":{"connection":"bank","path":"/busy/refund"}},{"id":"bob","type":"approval","approvers":[{"type":"users","users":["bob"]}],"mode":"any","onReject":"reject","repeatApprover":"ask","whenEmpty":"incident","afterReturn":"rerun"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"command"},{"from":"command","to":"bob"},{"from":"bob","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.61+00'),
	(11, 'decision', 1, 'decision', NULL, '{"format":1,"name":"decision","title":"decision","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"decision","type":"decision","handler":"choose"},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"decision"},{"from":"decision","to":"end","when":"true"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.715+00'),
	(12, 'copy', 1, 'copy', NULL, '{"format":1,"name":"copy","title":"copy","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"copy","type":"copy","to":[{"type":"custom","name":"onCall"}]},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"copy"},{"from":"copy","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.846+00'),
	(13, 'custom', 1, 'custom', NULL, '{"format":1,"name":"custom","title":"custom","form":[{"key":"amount","label":"Amount","type":"money","currency":"EUR"},{"key":"receipts","label":"Receipts","type":"attachments"}],"otherValues":"refuse","nodes":[{"id":"start","type":"start"},{"id":"stamp","type":"custom","handler":"stamp","input":{}},{"id":"end","type":"end"}],"edges":[{"from":"start","to":"stamp"},{"from":"stamp","to":"end"}],"withdraw":"untilEnd","owners":{}}', NULL, '{}', NULL, true, false, '@assent', '2027-01-01 21:37:25.893+00');
INSERT INTO public.process_instance VALUES
	(1, 1, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":5,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":4,"node":"start","after":[],"waits":"people","ballot":{"seats":[{"id":5,"holders":["ann"]}],"spare":0}}],"trail":[],"kept":[],"calls":[],"readers":{"bob":["bob"],"start":["ann"]},"picks":{},"decided":true,"returnedAt":3}', 2, '2027-01-01 21:37:26.046+00', NULL, NULL, NULL, false),
	(2, 2, NULL, 'ann', NULL, 'completed', '{"status":"completed","starter":"ann","round":1,"lastId":4,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{"bob":{"approved":true}},"tokens":[],"trail":[{"id":1,"node":"start","after":[],"took":["bob"]},{"id":2,"node":"bob","after":[1],"ballot":{"seats":[{"id":3,"holders":["bob"],"vote":{"agreed":true,"by":"bob","revision":0}}],"spare":0},"took":["end"]},{"id":4,"node":"end","after":[2],"took":[]}],"kept":[],"calls":[],"readers":{"bob":["bob"]},"picks":{},"decided":true,"endedAt":1798839446283}', 2, '2027-01-01 21:37:26.222+00', NULL, '2027-01-01 21:37:26.283+00', NULL, false),
	(3, 3, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":5,"form":{"amount":"12.50","receipts":[{"id":"9fc64776-4678-42e3-899c-961a251b3dc2","name":"收据.txt","size":15}]},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"board","after":[1],"waits":"people","ballot":{"seats":[{"id":3,"holders":["bob"],"vote":{"agreed":true,"by":"bob","revision":0}},{"id":4,"holders":["cat"]},{"id":5,"holders":["dan"]}],"spare":1,"turn":0,"remindAt":1799082000000}}],"trail":[{"id":1,"node":"start","after":[],"took":["board"]}],"kept":[],"calls":[],"readers":{"board":["bob","cat","dan"]},"picks":{},"decided":true}', 2, '2027-01-01 21:37:26.318+00', NULL, NULL, NULL, false),
	(4, 4, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":6,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":3,"node":"bob","after":[2],"waits":"people","ballot":{"seats":[{"id":5,"holders":["bob"]}],"spare":0}},{"id":4,"node":"cat","after":[2],"waits":"people","ballot":{"seats":[{"id":6,"holders":["cat"]}],"spare":0}}],"trail":[{"id":1,"node":"start","after":[],"took":["fork"]},{"id":2,"node":"fork","after":[1],"took":["bob","cat"]}],"kept":[],"calls":[],"readers":{"bob":["bob"],"cat":["cat"]},"picks":{}}', 1, '2027-01-01 21:37:26.73+00', NULL, NULL, NULL, false),
	(5, 5, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":7,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{"bob":{"approved":true}},"tokens":[{"id":4,"node":"cat","after":[2],"waits":"people","ballot":{"seats":[{"id":6,"holders":["cat"]}],"spare":0}},{"id":7,"node":"join","after":[3],"waits":"branches"}],"trail":[{"id":1,"node":"start","after":[],"took":["fork"]},{"id":2,"node":"fork","after":[1],"took":["bob","cat"]},{"id":3,"node":"bob","after":[2],"ballot":{"seats":[{"id":5,"holders":["bob"],"vote":{"agreed":true,"by":"bob","revision":0}}],"spare":0},"took":["join"]}],"kept":[],"calls":[],"readers":{"bob":["bob"],"cat":["cat"]},"picks":{},"decided":true}', 2, '2027-01-01 21:37:26.827+00', NULL, NULL, NULL, false),
	(6, 6, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"wait","after":[1],"waits":"time","until":1799012246906}],"trail":[{"id":1,"node":"start","after":[],"took":["wait"]}],"kept":[],"calls":[],"readers":{},"picks":{}}', 1, '2027-01-01 21:37:26.906+00', NULL, NULL, NULL, false),
	(7, 7, '{"subprocess":1}', 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":5,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":4,"node":"subprocess/bob","after":[3],"waits":"people","ballot":{"seats":[{"id":5,"holders":["bob"]}],"spare":0}}],"trail":[{"id":1,"node":"start","after":[],"took":["subprocess"]},{"id":2,"node":"subprocess","after":[1],"took":["subprocess/start"]},{"id":3,"node":"subprocess/start","after":[2],"took":["subprocess/bob"]}],"kept":[],"calls":[],"readers":{"subprocess/bob":["bob"]},"picks":{}}', 1, '2027-01-01 21:37:26.946+00', NULL, NULL, NULL, false),
	(8, 8, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"query","after":[1],"waits":"call","call":2}],"trail":[{"id":1,"node":"start","after":[],"took":["query"]}],"kept":[],"calls":[{"id":2,"node":"query","input":{"amount":"12.50"},"phase":"calling","alarmAt":1798840347012}],"readers":{},"picks":{}}', 1, '2027-01-01 21:37:27.012+00', NULL, NULL, NULL, false),
	(9, 9, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"command","after":[1],"waits":"call","call":2}],"trail":[{"id":1,"node":"start","after":[],"took":["command"]}],"kept":[],"calls":[{"id":2,"node":"command","input":{"amount":"12.50"},"phase":"calling","undoable":true,"alarmAt":1798840347184}],"readers":{},"picks":{}}', 1, '2027-01-01 21:37:27.184+00', NULL, NULL, NULL, false),
	(10, 10, NULL, 'ann', NULL, 'compensating', '{"status":"compensating","starter":"ann","round":1,"lastId":4,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{"command":{"key":"5ea794c9df2ec978f07f82f2fbee9b3f3aeb438a"},"bob":{"approved":false}},"tokens":[],"trail":[{"id":1,"node":"start","after":[],"took":["command"]},{"id":2,"node":"command","after":[1],"call":2,"took":["bob"]},{"id":3,"node":"bob","after":[2],"ballot":{"seats":[{"id":4,"holders":["bob"],"vote":{"agreed":false,"by":"bob","revision":0}}],"spare":0}}],"kept":[],"calls":[{"id":2,"node":"command","input":{"amount":"12.50"},"phase":"undoing","undoable":true,"output":{"key":"5ea794c9df2ec978f07f82f2fbee9b3f3aeb438a"},"owed":{"reason":"rejected","node":"bob"},"alarmAt":1798840347563,"undoIndex":0}],"readers":{"bob":["bob"]},"picks":{},"decided":true,"ending":{"outcome":"rejected","cause":{"reason":"rejected","node":"bob"}}}', 3, '2027-01-01 21:37:27.319+00', NULL, NULL, NULL, false),
	(11, 11, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"decision","after":[1],"waits":"repair","incident":{"reason":"UNKNOWN_HANDLER","detail":"choose"}}],"trail":[{"id":1,"node":"start","after":[],"took":["decision"]}],"kept":[],"calls":[],"readers":{},"picks":{}}', 2, '2027-01-01 21:37:27.699+00', NULL, NULL, NULL, false),
	(12, 12, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"copy","after":[1],"waits":"repair","incident":{"reason":"UNKNOWN_HANDLER","detail":"onCall"}}],"trail":[{"id":1,"node":"start","after":[],"took":["copy"]}],"kept":[],"calls":[],"readers":{},"picks":{}}', 2, '2027-01-01 21:37:27.743+00', NULL, NULL, NULL, false),
	(13, 13, NULL, 'ann', NULL, 'running', '{"status":"running","starter":"ann","round":1,"lastId":2,"form":{"amount":"12.50"},"revision":0,"changedAt":{},"steps":{},"tokens":[{"id":2,"node":"stamp","after":[1],"waits":"repair","input":{},"incident":{"reason":"UNKNOWN_HANDLER","detail":"stamp"}}],"trail":[{"id":1,"node":"start","after":[],"took":["stamp"]}],"kept":[],"calls":[],"readers":{},"picks":{}}', 2, '2027-01-01 21:37:27.783+00', NULL, NULL, NULL, false);
INSERT INTO public.request_draft VALUES
	('ann', 'trip', 'start', '{"form":{"amount":"99.00"},"picks":{},"copyTo":[]}', '2027-01-01 21:37:27.832+00');
INSERT INTO public.request_text VALUES
	(1, '''#sta-1'' ''1'' ''12'' ''50'' ''ann'' ''start''', NULL),
	(2, '''#end-2'' ''12'' ''2'' ''50'' ''ann'' ''end''', NULL),
	(3, '''#app-3'' ''12'' ''3'' ''50'' ''ann'' ''approval'' ''txt'' ''据'' ''收据''', NULL),
	(4, '''#for-4'' ''12'' ''4'' ''50'' ''ann'' ''fork''', NULL),
	(5, '''#joi-5'' ''12'' ''5'' ''50'' ''ann'' ''join''', NULL),
	(6, '''#tim-6'' ''12'' ''50'' ''6'' ''ann'' ''timer''', NULL),
	(7, '''#sub-7'' ''12'' ''50'' ''7'' ''ann'' ''subprocess''', NULL),
	(8, '''#que-8'' ''12'' ''50'' ''8'' ''ann'' ''query''', NULL),
	(9, '''#com-9'' ''12'' ''50'' ''9'' ''ann'' ''command''', NULL),
	(10, '''#und-10'' ''10'' ''12'' ''50'' ''ann'' ''undo''', NULL),
	(11, '''#dec-11'' ''11'' ''12'' ''50'' ''ann'' ''decision''', NULL),
	(12, '''#cop-12'' ''12'' ''50'' ''ann'' ''copy''', NULL),
	(13, '''#cus-13'' ''12'' ''13'' ''50'' ''ann'' ''custom''', NULL);
INSERT INTO public.version_counter VALUES
	('start', 1),
	('end', 1),
	('approval', 1),
	('fork', 1),
	('join', 1),
	('timer', 1),
	('subprocess', 1),
	('query', 1),
	('command', 1),
	('undo', 1),
	('decision', 1),
	('copy', 1),
	('custom', 1);
SELECT pg_catalog.setval('business.claims_id_seq', 1, true);
SELECT pg_catalog.setval('public.api_key_id_seq', 1, false);
SELECT pg_catalog.setval('public.audit_entry_id_seq', 16, true);
SELECT pg_catalog.setval('public.call_attempt_id_seq', 4, true);
SELECT pg_catalog.setval('public.directory_revision_seq', 7, true);
SELECT pg_catalog.setval('public.job_id_seq', 10, true);
SELECT pg_catalog.setval('public.process_define_id_seq', 13, true);
SELECT pg_catalog.setval('public.process_design_id_seq', 1, false);
SELECT pg_catalog.setval('public.process_instance_id_seq', 13, true);
SELECT pg_catalog.setval('public.stand_in_id_seq', 1, false);
SELECT pg_catalog.setval('public.webhook_delivery_id_seq', 1, false);
ALTER TABLE ONLY business.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.account
    ADD CONSTRAINT account_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachment
    ADD CONSTRAINT attachment_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachment_use
    ADD CONSTRAINT attachment_use_pkey PRIMARY KEY (attachment_id, instance_id, field);
ALTER TABLE ONLY public.audit_entry
    ADD CONSTRAINT audit_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.call_attempt
    ADD CONSTRAINT call_attempt_pkey PRIMARY KEY (instance_id, id);
ALTER TABLE ONLY public.call_report
    ADD CONSTRAINT call_report_pkey PRIMARY KEY (instance_id, call, heeded);
ALTER TABLE ONLY public.connection
    ADD CONSTRAINT connection_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.copy
    ADD CONSTRAINT copy_pkey PRIMARY KEY (instance_id, username);
ALTER TABLE ONLY public.department
    ADD CONSTRAINT department_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.design_snapshot
    ADD CONSTRAINT design_snapshot_pkey PRIMARY KEY (design_id, revision);
ALTER TABLE ONLY public.directory
    ADD CONSTRAINT directory_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.done_task
    ADD CONSTRAINT done_task_pkey PRIMARY KEY (instance_id, task, username);
ALTER TABLE ONLY public.feed_clock
    ADD CONSTRAINT feed_clock_pkey PRIMARY KEY (server_started_at);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (instance_id, seq);
ALTER TABLE ONLY public.idempotency_record
    ADD CONSTRAINT idempotency_record_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox_item
    ADD CONSTRAINT inbox_item_pkey PRIMARY KEY (instance_id, task, username);
ALTER TABLE ONLY public.incident
    ADD CONSTRAINT incident_pkey PRIMARY KEY (instance_id, number);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mail_server
    ADD CONSTRAINT mail_server_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notice
    ADD CONSTRAINT notice_pkey PRIMARY KEY (instance_id, seq, username);
ALTER TABLE ONLY public.password_tries
    ADD CONSTRAINT password_tries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.person
    ADD CONSTRAINT person_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.preference
    ADD CONSTRAINT preference_pkey PRIMARY KEY (username);
ALTER TABLE ONLY public.process_define
    ADD CONSTRAINT process_define_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.process_design
    ADD CONSTRAINT process_design_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.process_instance
    ADD CONSTRAINT process_instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.request_draft
    ADD CONSTRAINT request_draft_pkey PRIMARY KEY (username, id);
ALTER TABLE ONLY public.request_text
    ADD CONSTRAINT request_text_pkey PRIMARY KEY (instance_id);
ALTER TABLE ONLY public.secret_check
    ADD CONSTRAINT secret_check_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (instance_id, username);
ALTER TABLE ONLY public.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_in_link
    ADD CONSTRAINT sign_in_link_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.stand_in
    ADD CONSTRAINT stand_in_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.version_counter
    ADD CONSTRAINT version_counter_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhook
    ADD CONSTRAINT webhook_pkey PRIMARY KEY (id);
CREATE INDEX account_person_id_idx ON public.account USING btree (person_id);
CREATE UNIQUE INDEX account_provider_id_account_id_key ON public.account USING btree (provider_id, account_id);
CREATE UNIQUE INDEX api_key_key_hash_key ON public.api_key USING btree (key_hash);
CREATE INDEX api_key_username_idx ON public.api_key USING btree (username);
CREATE INDEX attachment_unsent_idx ON public.attachment USING btree (uploader) WHERE (expires_at IS NOT NULL);
CREATE INDEX attachment_use_instance_id_idx ON public.attachment_use USING btree (instance_id);
CREATE INDEX audit_entry_subject_id_idx ON public.audit_entry USING btree (subject, id);
CREATE INDEX copy_username_copied_at_instance_id_idx ON public.copy USING btree (username, copied_at, instance_id);
CREATE INDEX done_task_username_done_at_instance_id_task_idx ON public.done_task USING btree (username, done_at, instance_id, task);
CREATE INDEX history_position_idx ON public.history USING btree ("position");
CREATE INDEX idempotency_record_created_at_idx ON public.idempotency_record USING brin (created_at);
CREATE INDEX inbox_item_due_at_idx ON public.inbox_item USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX inbox_item_username_opened_at_idx ON public.inbox_item USING btree (username, opened_at);
CREATE INDEX incident_raised_at_idx ON public.incident USING btree (raised_at);
CREATE INDEX job_connection_idx ON public.job USING btree (connection) WHERE leased;
CREATE INDEX job_instance_id_idx ON public.job USING btree (instance_id);
CREATE UNIQUE INDEX job_key_key ON public.job USING btree (key);
CREATE INDEX job_lane_id_idx ON public.job USING btree (lane, id) WHERE (lane IS NOT NULL);
CREATE INDEX job_run_at_idx ON public.job USING btree (run_at);
CREATE INDEX notice_username_at_idx ON public.notice USING btree (username, at);
CREATE INDEX password_tries_since_idx ON public.password_tries USING btree (since);
CREATE UNIQUE INDEX person_email_key ON public.person USING btree (email);
CREATE UNIQUE INDEX person_handle_key ON public.person USING btree (handle);
CREATE UNIQUE INDEX person_username_key ON public.person USING btree (username);
CREATE UNIQUE INDEX process_define_name_version_key ON public.process_define USING btree (name, version);
CREATE INDEX process_instance_business_key_idx ON public.process_instance USING btree (business_key) WHERE (business_key IS NOT NULL);
CREATE INDEX process_instance_define_id_created_at_id_idx ON public.process_instance USING btree (define_id, created_at, id);
CREATE INDEX process_instance_due_at_idx ON public.process_instance USING btree (due_at) WHERE ((ended_at IS NULL) AND (due_at IS NOT NULL));
CREATE INDEX process_instance_ended_at_idx ON public.process_instance USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE INDEX process_instance_filter_idx ON public.process_instance USING btree (id, define_id, status, created_at, ended_at);
CREATE INDEX process_instance_has_queue_idx ON public.process_instance USING btree (has_queue) WHERE has_queue;
CREATE INDEX process_instance_open_idx ON public.process_instance USING btree (id, define_id) WHERE (ended_at IS NULL);
CREATE INDEX process_instance_period_idx ON public.process_instance USING btree (created_at, id, define_id, status, ended_at, due_at);
CREATE INDEX process_instance_starter_created_at_id_idx ON public.process_instance USING btree (starter, created_at, id);
CREATE INDEX process_instance_status_idx ON public.process_instance USING btree (status) WHERE ((status <> 'running'::text) AND (status <> 'completed'::text));
CREATE INDEX request_text_words_idx ON public.request_text USING gin (words) WITH (gin_pending_list_limit='256');
CREATE INDEX session_person_id_idx ON public.session USING btree (person_id);
CREATE UNIQUE INDEX session_token_key ON public.session USING btree (token);
CREATE UNIQUE INDEX sign_in_link_username_key ON public.sign_in_link USING btree (username);
CREATE INDEX stand_in_deputy_idx ON public.stand_in USING btree (deputy);
CREATE INDEX stand_in_holder_idx ON public.stand_in USING btree (holder);
CREATE INDEX webhook_delivery_instance_id_idx ON public.webhook_delivery USING btree (instance_id);
CREATE INDEX webhook_delivery_tried_at_idx ON public.webhook_delivery USING btree (tried_at);
CREATE UNIQUE INDEX webhook_delivery_webhook_id_event_id_key ON public.webhook_delivery USING btree (webhook_id, event_id);
CREATE INDEX webhook_delivery_webhook_id_id_idx ON public.webhook_delivery USING btree (webhook_id, id);
CREATE INDEX webhook_delivery_webhook_id_state_idx ON public.webhook_delivery USING btree (webhook_id, state) WHERE (state <> 'delivered'::text);
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON public.department FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
CREATE TRIGGER revise_directory AFTER UPDATE OF calendar ON public.directory FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE ON public.mail_server FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE OF username, name, email, active, access, manager, departments, roles, posts ON public.person FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE ON public.stand_in FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
CREATE TRIGGER revise_directory AFTER INSERT OR DELETE OR UPDATE OF events, flows, hidden_fields, enabled ON public.webhook FOR EACH STATEMENT EXECUTE FUNCTION public.revise_directory();
ALTER TABLE ONLY public.account
    ADD CONSTRAINT account_person_id_fkey FOREIGN KEY (person_id) REFERENCES public.person(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.attachment_use
    ADD CONSTRAINT attachment_use_attachment_id_fkey FOREIGN KEY (attachment_id) REFERENCES public.attachment(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.attachment_use
    ADD CONSTRAINT attachment_use_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.call_attempt
    ADD CONSTRAINT call_attempt_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.call_report
    ADD CONSTRAINT call_report_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.copy
    ADD CONSTRAINT copy_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.department
    ADD CONSTRAINT department_parent_fkey FOREIGN KEY (parent) REFERENCES public.department(name) ON UPDATE CASCADE;
ALTER TABLE ONLY public.design_snapshot
    ADD CONSTRAINT design_snapshot_design_id_fkey FOREIGN KEY (design_id) REFERENCES public.process_design(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.done_task
    ADD CONSTRAINT done_task_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.inbox_item
    ADD CONSTRAINT inbox_item_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.incident
    ADD CONSTRAINT incident_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.notice
    ADD CONSTRAINT notice_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.person
    ADD CONSTRAINT person_manager_fkey FOREIGN KEY (manager) REFERENCES public.person(username) ON UPDATE CASCADE ON DELETE SET NULL;
ALTER TABLE ONLY public.process_instance
    ADD CONSTRAINT process_instance_define_id_fkey FOREIGN KEY (define_id) REFERENCES public.process_define(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.request_text
    ADD CONSTRAINT request_text_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.session
    ADD CONSTRAINT session_person_id_fkey FOREIGN KEY (person_id) REFERENCES public.person(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_link
    ADD CONSTRAINT sign_in_link_username_fkey FOREIGN KEY (username) REFERENCES public.person(username) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.stand_in
    ADD CONSTRAINT stand_in_deputy_fkey FOREIGN KEY (deputy) REFERENCES public.person(username) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.stand_in
    ADD CONSTRAINT stand_in_holder_fkey FOREIGN KEY (holder) REFERENCES public.person(username) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_instance_id_fkey FOREIGN KEY (instance_id) REFERENCES public.process_instance(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhook(id) ON UPDATE CASCADE ON DELETE CASCADE;
