-- An audit database as release 0.1 left it after one run (pg_dump --inserts). Every release must open it, so never edit it.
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
CREATE FUNCTION public.refuse_ledger_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'the ledger is append-only: % on % is refused', TG_OP, TG_TABLE_NAME;
END $$;
CREATE TABLE public.catalog (
    id integer NOT NULL,
    connections text NOT NULL,
    described_at timestamp with time zone NOT NULL,
    CONSTRAINT catalog_id_check CHECK ((id = 1))
);
CREATE TABLE public.comparison (
    id text NOT NULL,
    run_id text NOT NULL,
    "position" integer NOT NULL,
    queue_id bigint NOT NULL,
    definition text NOT NULL,
    drill boolean NOT NULL,
    plan_digest text NOT NULL,
    plan text,
    tasks integer NOT NULL,
    tasks_done integer NOT NULL,
    rows_compared bigint NOT NULL,
    differences bigint NOT NULL
);
CREATE TABLE public.early_result (
    work_id text NOT NULL,
    attempt text NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.event (
    id bigint NOT NULL,
    type text NOT NULL,
    body text NOT NULL
);
ALTER TABLE public.event ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.ledger_entry (
    sequence bigint NOT NULL,
    run_id text NOT NULL,
    "position" integer NOT NULL,
    suite text NOT NULL,
    reconciliation text NOT NULL,
    status text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    entry text NOT NULL
);
CREATE TABLE public.ledger_finding (
    run_id text NOT NULL,
    "position" integer NOT NULL,
    number integer NOT NULL,
    lines text NOT NULL
);
CREATE TABLE public.ledger_table (
    name text NOT NULL,
    sequence bigint NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    topic text NOT NULL,
    record_key text NOT NULL,
    record_partition integer,
    body text NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE public.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.page (
    work_id text NOT NULL,
    attempt text NOT NULL,
    number integer NOT NULL,
    body text NOT NULL
);
ALTER TABLE ONLY public.page ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE public.queue (
    id bigint NOT NULL,
    run_id text NOT NULL,
    source text NOT NULL,
    target text NOT NULL,
    served_at timestamp with time zone NOT NULL
);
ALTER TABLE public.queue ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.queue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.run (
    id text NOT NULL,
    number bigint NOT NULL,
    suite text NOT NULL,
    submitted_by text NOT NULL,
    idempotency_key text,
    request_digest text NOT NULL,
    status text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    reconciliations integer NOT NULL,
    reconciliations_done integer NOT NULL,
    worst text NOT NULL,
    tasks bigint NOT NULL,
    rows_compared bigint NOT NULL,
    differences bigint NOT NULL
);
ALTER TABLE public.run ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.run_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.work (
    id text NOT NULL,
    comparison_id text NOT NULL,
    queue_id bigint NOT NULL,
    "position" integer NOT NULL,
    turn integer NOT NULL,
    task text,
    state text NOT NULL,
    lane integer NOT NULL,
    issues integer NOT NULL,
    deadline timestamp with time zone,
    overdue boolean NOT NULL,
    attempt text,
    result text
);
INSERT INTO public.catalog VALUES (1, '{"type":"connections_described","connections":{"shop":{"parallelism":8,"disabled":false,"allow_sql":false,"allow_values":false,"in_memory":false}}}', '2026-12-25 09:44:18.312124+00');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (1, 'dev.tieout.run.started.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/run.started","source":"/tieout","type":"dev.tieout.run.started.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669","time":"2026-12-25T09:44:19.696506990Z","datacontenttype":"application/json","data":{"run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","status":"running","submitted_by":"local","started_at":"2026-12-25T09:44:19.622Z","finished_at":null}}');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (2, 'dev.tieout.reconciliation.finished.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/broken/reconciliation.finished","source":"/tieout","type":"dev.tieout.reconciliation.finished.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669/broken","time":"2026-12-25T09:44:21.124129301Z","datacontenttype":"application/json","data":{"entry":{"sequence":1,"hash":"41a91398569d94e76b815b44d57a649470cae319b1971b7cca6e5c9de76c096c","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","reconciliation":"broken","mode":"row_checksum","status":"failed","error":"connection shop: ERROR: relation \"lost\" does not exist","started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:20.855Z","submitted_by":"local","version":"0.1.0","source":{"connection":"shop","engine":null,"address":null,"table":"lost","count":null,"queries":0,"rows_fetched":0,"query_millis":0},"target":{"connection":"shop","engine":null,"address":null,"table":"lost","count":null,"queries":0,"rows_fetched":0,"query_millis":0},"summary":null,"levels":[],"findings":{"count":0,"digest":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}}}}');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (3, 'dev.tieout.reconciliation.finished.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/same/reconciliation.finished","source":"/tieout","type":"dev.tieout.reconciliation.finished.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669/same","time":"2026-12-25T09:44:22.967370121Z","datacontenttype":"application/json","data":{"entry":{"sequence":2,"hash":"4c9ca178249950d2cad60bf4553ffff5a8cb4953efe55e2bed64a78f025e8f6a","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","reconciliation":"same","mode":"row_checksum","status":"passed","error":null,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:22.952Z","submitted_by":"local","version":"0.1.0","source":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":85},"target":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":61},"summary":{"missing_in_target":0,"missing_in_source":0,"modified":0},"levels":[],"findings":{"count":0,"digest":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}}}}');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (4, 'dev.tieout.mismatch.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/changed/mismatch","source":"/tieout","type":"dev.tieout.mismatch.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669/changed","time":"2026-12-25T09:44:23.138723421Z","datacontenttype":"application/json","data":{"entry":{"sequence":3,"hash":"030e6b41eae06d098381b159504114ee5d036bcb30c7ab61d4707f4157eeab3f","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","reconciliation":"changed","mode":"row_checksum","status":"mismatched","error":null,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:23.123Z","submitted_by":"local","version":"0.1.0","source":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":70},"target":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"public.orders_copy","count":2,"queries":3,"rows_fetched":2,"query_millis":62},"summary":{"missing_in_target":1,"missing_in_source":0,"modified":1},"levels":[],"findings":{"count":2,"digest":"204ec4abf6d1ac943ad143a78cb253ac2ce9f8208df85ccaa7525a865988daeb"}},"column_differences":[{"column":"amount","rows":1}],"rows":[{"kind":"MODIFIED","key":{"id":"2"},"count":1,"columns":["amount"]},{"kind":"MISSING_IN_TARGET","key":{"id":"3"},"count":1}]}}');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (5, 'dev.tieout.reconciliation.finished.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/changed/reconciliation.finished","source":"/tieout","type":"dev.tieout.reconciliation.finished.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669/changed","time":"2026-12-25T09:44:23.153279506Z","datacontenttype":"application/json","data":{"entry":{"sequence":3,"hash":"030e6b41eae06d098381b159504114ee5d036bcb30c7ab61d4707f4157eeab3f","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","reconciliation":"changed","mode":"row_checksum","status":"mismatched","error":null,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:23.123Z","submitted_by":"local","version":"0.1.0","source":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":70},"target":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"public.orders_copy","count":2,"queries":3,"rows_fetched":2,"query_millis":62},"summary":{"missing_in_target":1,"missing_in_source":0,"modified":1},"levels":[],"findings":{"count":2,"digest":"204ec4abf6d1ac943ad143a78cb253ac2ce9f8208df85ccaa7525a865988daeb"}}}}');
INSERT INTO public.event OVERRIDING SYSTEM VALUE VALUES (6, 'dev.tieout.run.finished.v1', '{"specversion":"1.0","id":"bd01d404-04ab-4e4c-9578-1e3a71572669/run.finished","source":"/tieout","type":"dev.tieout.run.finished.v1","subject":"bd01d404-04ab-4e4c-9578-1e3a71572669","time":"2026-12-25T09:44:23.173256606Z","datacontenttype":"application/json","data":{"run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","status":"failed","submitted_by":"local","started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:23.123Z"}}');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'runs and ledger', 'SQL', 'db/migration/V1__runs_and_ledger.sql', -116097667, 'tieout', '2026-12-25 09:44:02.825754', 341, true);
INSERT INTO public.ledger_entry VALUES (1, 'bd01d404-04ab-4e4c-9578-1e3a71572669', 2, 'stored', 'broken', 'failed', '2026-12-25 09:44:19.622+00', '{"hash":"41a91398569d94e76b815b44d57a649470cae319b1971b7cca6e5c9de76c096c","format":1,"sequence":1,"previous":"0000000000000000000000000000000000000000000000000000000000000000","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","position":2,"reconciliations":3,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:20.855Z","submitted_by":"local","version":"0.1.0","findings":{"count":0,"digest":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},"definition":{"name":"broken","title":"broken","description":null,"mode":"row_checksum","source":{"connection":"shop","table":"lost","query":null,"where":null,"columns":[],"exclude_columns":[]},"target":{"connection":"shop","table":"lost","query":null,"where":null,"columns":[],"exclude_columns":[]},"key_columns":["id"],"column_mapping":{},"case_insensitive":true,"hash_algorithm":"auto","bisection":{"enabled":true,"factor":32,"threshold":16384},"row_count_threshold":{"absolute":null,"percentage":null,"percentage_mode":"source"},"aggregate":{"measures":[],"group_columns":[],"thresholds":{"overall":{"absolute":null,"percentage":null,"percentage_mode":"source"},"per_column":{},"per_measure":{}}},"partition_columns":[],"count_gate":true,"comparison":{"own":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]},"suite":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]}},"cutoff":null,"min_rows":0,"max_differences":10000000,"reporting":{"level":"with_keys","sample_limit":1000},"error_handling":{"query_timeout":"PT5M","max_retries":2,"retry_initial_delay":"PT1S","retry_backoff_factor":2},"annotations":{},"warnings":[]},"report":{"reconciliation":{"name":"broken","title":"broken","mode":"row_checksum","level":"with_keys","key_columns":["id"],"columns":[],"annotations":{}},"status":"failed","error":"connection shop: ERROR: relation \"lost\" does not exist","warnings":[],"source":{"connection":"shop","engine":null,"address":null,"table":"lost","count":null,"queries":0,"rows_fetched":0,"query_millis":0},"target":{"connection":"shop","engine":null,"address":null,"table":"lost","count":null,"queries":0,"rows_fetched":0,"query_millis":0},"strategy":null,"normalization":{"numeric_columns":[]},"summary":null,"column_differences":[],"rows":[],"rows_truncated":false,"segments":[],"groups":[],"levels":[],"layers":[]}}');
INSERT INTO public.ledger_entry VALUES (2, 'bd01d404-04ab-4e4c-9578-1e3a71572669', 1, 'stored', 'same', 'passed', '2026-12-25 09:44:19.622+00', '{"hash":"4c9ca178249950d2cad60bf4553ffff5a8cb4953efe55e2bed64a78f025e8f6a","format":1,"sequence":2,"previous":"41a91398569d94e76b815b44d57a649470cae319b1971b7cca6e5c9de76c096c","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","position":1,"reconciliations":3,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:22.952Z","submitted_by":"local","version":"0.1.0","findings":{"count":0,"digest":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},"definition":{"name":"same","title":"same","description":null,"mode":"row_checksum","source":{"connection":"shop","table":"orders","query":null,"where":null,"columns":[],"exclude_columns":[]},"target":{"connection":"shop","table":"orders","query":null,"where":null,"columns":[],"exclude_columns":[]},"key_columns":["id"],"column_mapping":{},"case_insensitive":true,"hash_algorithm":"auto","bisection":{"enabled":true,"factor":32,"threshold":16384},"row_count_threshold":{"absolute":null,"percentage":null,"percentage_mode":"source"},"aggregate":{"measures":[],"group_columns":[],"thresholds":{"overall":{"absolute":null,"percentage":null,"percentage_mode":"source"},"per_column":{},"per_measure":{}}},"partition_columns":[],"count_gate":true,"comparison":{"own":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]},"suite":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]}},"cutoff":null,"min_rows":0,"max_differences":10000000,"reporting":{"level":"with_keys","sample_limit":1000},"error_handling":{"query_timeout":"PT5M","max_retries":2,"retry_initial_delay":"PT1S","retry_backoff_factor":2},"annotations":{},"warnings":[]},"report":{"reconciliation":{"name":"same","title":"same","mode":"row_checksum","level":"with_keys","key_columns":["id"],"columns":["id","amount"],"annotations":{}},"status":"passed","error":null,"warnings":[],"source":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":85},"target":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":61},"strategy":{"method":"stream","hash":null,"reason":"no side has more rows than bisection.threshold"},"normalization":{"numeric_columns":[{"column":"amount","decimal_places":2}]},"summary":{"missing_in_target":0,"missing_in_source":0,"modified":0},"column_differences":[],"rows":[],"rows_truncated":false,"segments":[],"groups":[],"levels":[],"layers":[]}}');
INSERT INTO public.ledger_entry VALUES (3, 'bd01d404-04ab-4e4c-9578-1e3a71572669', 0, 'stored', 'changed', 'mismatched', '2026-12-25 09:44:19.622+00', '{"hash":"030e6b41eae06d098381b159504114ee5d036bcb30c7ab61d4707f4157eeab3f","format":1,"sequence":3,"previous":"4c9ca178249950d2cad60bf4553ffff5a8cb4953efe55e2bed64a78f025e8f6a","run_id":"bd01d404-04ab-4e4c-9578-1e3a71572669","suite":"stored","position":0,"reconciliations":3,"started_at":"2026-12-25T09:44:19.622Z","finished_at":"2026-12-25T09:44:23.123Z","submitted_by":"local","version":"0.1.0","findings":{"count":2,"digest":"204ec4abf6d1ac943ad143a78cb253ac2ce9f8208df85ccaa7525a865988daeb"},"definition":{"name":"changed","title":"changed","description":null,"mode":"row_checksum","source":{"connection":"shop","table":"orders","query":null,"where":null,"columns":[],"exclude_columns":[]},"target":{"connection":"shop","table":"public.orders_copy","query":null,"where":null,"columns":[],"exclude_columns":[]},"key_columns":["id"],"column_mapping":{},"case_insensitive":true,"hash_algorithm":"auto","bisection":{"enabled":true,"factor":32,"threshold":16384},"row_count_threshold":{"absolute":null,"percentage":null,"percentage_mode":"source"},"aggregate":{"measures":[],"group_columns":[],"thresholds":{"overall":{"absolute":null,"percentage":null,"percentage_mode":"source"},"per_column":{},"per_measure":{}}},"partition_columns":[],"count_gate":true,"comparison":{"own":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]},"suite":{"settings":{"numeric_scale":null,"timestamp_precision":null,"source_time_zone":null,"target_time_zone":null,"empty_as_null":null,"trim":null,"ignore_case":null},"columns":[]}},"cutoff":null,"min_rows":0,"max_differences":10000000,"reporting":{"level":"with_keys","sample_limit":1000},"error_handling":{"query_timeout":"PT5M","max_retries":2,"retry_initial_delay":"PT1S","retry_backoff_factor":2},"annotations":{},"warnings":[]},"report":{"reconciliation":{"name":"changed","title":"changed","mode":"row_checksum","level":"with_keys","key_columns":["id"],"columns":["id","amount"],"annotations":{}},"status":"mismatched","error":null,"warnings":[],"source":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"orders","count":3,"queries":3,"rows_fetched":3,"query_millis":70},"target":{"connection":"shop","engine":"postgres","address":"127.0.0.1:18432/shop","table":"public.orders_copy","count":2,"queries":3,"rows_fetched":2,"query_millis":62},"strategy":{"method":"stream","hash":null,"reason":"no side has more rows than bisection.threshold"},"normalization":{"numeric_columns":[{"column":"amount","decimal_places":2}]},"summary":{"missing_in_target":1,"missing_in_source":0,"modified":1},"column_differences":[{"column":"amount","rows":1}],"rows":[{"kind":"MODIFIED","key":{"id":"2"},"count":1,"columns":["amount"]},{"kind":"MISSING_IN_TARGET","key":{"id":"3"},"count":1}],"rows_truncated":false,"segments":[{"path":"0","from":null,"to":null,"source_count":3,"target_count":2,"differences":2,"children":[]}],"groups":[],"levels":[],"layers":[]}}');
INSERT INTO public.ledger_finding VALUES ('bd01d404-04ab-4e4c-9578-1e3a71572669', 0, 0, '{"layer":"hash","row":{"kind":"MODIFIED","key":{"id":"2"},"count":1,"columns":["amount"]}}
{"layer":"hash","row":{"kind":"MISSING_IN_TARGET","key":{"id":"3"},"count":1}}
');
INSERT INTO public.ledger_table VALUES ('lost', 1);
INSERT INTO public.ledger_table VALUES ('orders', 2);
INSERT INTO public.ledger_table VALUES ('orders_copy', 3);
INSERT INTO public.ledger_table VALUES ('public.orders_copy', 3);
INSERT INTO public.ledger_table VALUES ('orders', 3);
INSERT INTO public.run OVERRIDING SYSTEM VALUE VALUES ('bd01d404-04ab-4e4c-9578-1e3a71572669', 1, 'stored', 'local', NULL, '6f9c9a8f2c59dead0d555bab44cb20fb1b0bf313e0e6712f09989f90873ba058', 'FAILED', '2026-12-25 09:44:19.622+00', '2026-12-25 09:44:23.123+00', 3, 3, 'FAILED', 2, 6, 2);
SELECT pg_catalog.setval('public.event_id_seq', 6, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 11, true);
SELECT pg_catalog.setval('public.queue_id_seq', 1, true);
SELECT pg_catalog.setval('public.run_number_seq', 1, true);
ALTER TABLE ONLY public.catalog
    ADD CONSTRAINT catalog_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.comparison
    ADD CONSTRAINT comparison_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.early_result
    ADD CONSTRAINT early_result_pkey PRIMARY KEY (work_id, attempt);
ALTER TABLE ONLY public.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.ledger_entry
    ADD CONSTRAINT ledger_entry_pkey PRIMARY KEY (sequence);
ALTER TABLE ONLY public.ledger_entry
    ADD CONSTRAINT ledger_entry_run_id_position_key UNIQUE (run_id, "position");
ALTER TABLE ONLY public.ledger_finding
    ADD CONSTRAINT ledger_finding_pkey PRIMARY KEY (run_id, "position", number);
ALTER TABLE ONLY public.ledger_table
    ADD CONSTRAINT ledger_table_pkey PRIMARY KEY (name, sequence);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.page
    ADD CONSTRAINT page_pkey PRIMARY KEY (work_id, attempt, number);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_number_key UNIQUE (number);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_submitted_by_idempotency_key_key UNIQUE (submitted_by, idempotency_key);
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (id);
CREATE INDEX comparison_run_id_idx ON public.comparison USING btree (run_id);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX ledger_entry_reconciliation_sequence_idx ON public.ledger_entry USING btree (reconciliation, sequence);
CREATE INDEX ledger_entry_started_at_idx ON public.ledger_entry USING btree (started_at);
CREATE INDEX ledger_entry_status_sequence_idx ON public.ledger_entry USING btree (status, sequence);
CREATE INDEX ledger_entry_suite_sequence_idx ON public.ledger_entry USING btree (suite, sequence);
CREATE INDEX ledger_table_sequence_idx ON public.ledger_table USING btree (sequence);
CREATE INDEX queue_run_id_idx ON public.queue USING btree (run_id);
CREATE INDEX run_status_number_idx ON public.run USING btree (status, number);
CREATE INDEX run_suite_number_idx ON public.run USING btree (suite, number);
CREATE INDEX work_comparison_id_idx ON public.work USING btree (comparison_id);
CREATE INDEX work_deadline_idx ON public.work USING btree (deadline) WHERE (state = 'ISSUED'::text);
CREATE INDEX work_queue_id_position_turn_idx ON public.work USING btree (queue_id, "position", turn) WHERE (state = 'WAITING'::text);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_entry FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE public.ledger_entry ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_finding FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE public.ledger_finding ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_table FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE public.ledger_table ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE ONLY public.early_result
    ADD CONSTRAINT early_result_work_id_fkey FOREIGN KEY (work_id) REFERENCES public.work(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.page
    ADD CONSTRAINT page_work_id_fkey FOREIGN KEY (work_id) REFERENCES public.work(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_comparison_id_fkey FOREIGN KEY (comparison_id) REFERENCES public.comparison(id) ON DELETE CASCADE;
