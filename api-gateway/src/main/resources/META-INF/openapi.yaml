openapi: 3.1.0
info:
  title: tieout
  version: "1"
  description: Submits suites, follows their runs and reads the ledger.
security:
  - token: []
paths:
  /api/v1/runs:
    post:
      operationId: submitRun
      summary: Start a run. The answer comes once the run is stored.
      parameters:
        - $ref: "#/components/parameters/drill"
        - $ref: "#/components/parameters/now"
        - $ref: "#/components/parameters/annotation"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Suite"}
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listRuns
      summary: List runs, newest first.
      parameters:
        - $ref: "#/components/parameters/suite"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of runs.
          content:
            application/json:
              schema:
                type: object
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}:
    get:
      operationId: getReport
      summary: Read a run's report, or wait for it.
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: wait, in: query, description: "How long to wait for the end, such as 60s. At most 5m.", schema: {type: string}}
        - {name: reports, in: query, description: False lists no reconciliations until the run ends., schema: {type: boolean, default: true}}
      responses:
        "200":
          description: The report.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/cancel:
    post:
      operationId: cancelRun
      summary: End a run and stop its queries. A run that has ended stays as it is.
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/recheck:
    post:
      operationId: recheckRun
      summary: Run again each reconciliation that did not pass, as it was defined then.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/include"
        - $ref: "#/components/parameters/exclude"
        - {name: rows, in: query, description: Read only the keys that differed., schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/drill"
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/resume:
    post:
      operationId: resumeRun
      summary: Finish a run that failed or was cancelled, without reading again what it had finished.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/drill-deeper:
    post:
      operationId: drillDeeper
      summary: Take the mismatches down to their rows, or their totals by more columns.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/include"
        - $ref: "#/components/parameters/exclude"
        - {name: add_group_column, in: query, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/drill"
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/rows:
    get:
      operationId: listRows
      summary: Read every differing row and group.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/reconciliation"
        - {name: format, in: query, description: Overrides the Accept header., schema: {type: string, enum: [json, csv]}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page as JSON, or everything as CSV.
          content:
            application/json:
              schema:
                type: object
                properties:
                  rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
                  groups: {type: array, items: {$ref: "#/components/schemas/Group"}}
                  next: {$ref: "#/components/schemas/Next"}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/checks:
    post:
      operationId: checkSuite
      summary: Say how a suite would be compared, without reading a row.
      parameters:
        - {name: db, in: query, description: False checks the text alone., schema: {type: boolean, default: true}}
        - $ref: "#/components/parameters/now"
        - {name: survey, in: query, description: True gives each reconciliation a survey instead of columns. It needs db., schema: {type: boolean, default: false}}
      requestBody: {$ref: "#/components/requestBodies/Suite"}
      responses:
        "200":
          description: The suite is valid.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Check"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/discoveries:
    post:
      operationId: discoverSuite
      summary: Write a suite for every table that two schemas share. Nothing is stored or run.
      parameters:
        - {name: source, in: query, required: true, description: "CONNECTION.SCHEMA, or a connection alone for its own schema.", schema: {type: string}}
        - {name: target, in: query, required: true, description: The same for the target., schema: {type: string}}
        - {name: include, in: query, description: Only these tables; * is a wildcard., schema: {type: array, items: {type: string}}}
        - {name: exclude, in: query, description: Tables to leave out., schema: {type: array, items: {type: string}}}
        - {name: structure, in: query, description: True has the suite compare the structure first., schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The suite.
          content:
            application/json:
              schema:
                type: object
                properties:
                  suite: {type: string, description: YAML.}
                  tables: {type: integer}
                  warnings: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/suites:
    get:
      operationId: listSuites
      summary: List stored suites by name, without their text.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of suites.
          content:
            application/json:
              schema:
                type: object
                properties:
                  suites: {type: array, items: {$ref: "#/components/schemas/StoredSuite"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/suites/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    put:
      operationId: saveSuite
      summary: Keep a suite under this name, and run it on its schedule.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - {name: If-None-Match, in: header, description: "With *, only a new suite is stored.", schema: {type: string}}
      requestBody: {$ref: "#/components/requestBodies/Suite"}
      responses:
        "200": {$ref: "#/components/responses/StoredSuite"}
        "201": {$ref: "#/components/responses/StoredSuite"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: getSuite
      summary: Read a stored suite.
      responses:
        "200": {$ref: "#/components/responses/StoredSuite"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteSuite
      summary: Forget a stored suite. Its runs stay in the ledger.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/suites/{name}/runs:
    post:
      operationId: runSuite
      summary: Run a stored suite now.
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/drill"
        - $ref: "#/components/parameters/now"
        - $ref: "#/components/parameters/annotation"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                vars: {type: object, additionalProperties: {type: string}}
                include: {type: array, items: {type: string}}
                now: {type: string}
                annotations: {type: object, description: A value or a list of values for each name.}
      responses:
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/events:
    get:
      operationId: streamEvents
      summary: Follow mismatches and run events.
      parameters:
        - {name: type, in: query, description: "One type, in full or short like mismatch.", schema: {type: string}}
        - $ref: "#/components/parameters/suite"
        - {name: Last-Event-ID, in: header, description: Resume after this event. 0 gives every event., schema: {type: integer, format: int64}}
      responses:
        "200":
          description: Server-sent events whose data are CloudEvents.
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/ledger:
    get:
      operationId: searchLedger
      summary: List ledger entries, newest first.
      parameters:
        - {name: run_id, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/suite"
        - $ref: "#/components/parameters/reconciliation"
        - {name: annotation, in: query, description: "NAME=VALUE, or NAME for any value.", schema: {type: string}}
        - {name: table, in: query, description: "Either side's table, with or without its schema.", schema: {type: string}}
        - $ref: "#/components/parameters/status"
        - {name: since, in: query, description: "The run's earliest start: a day in UTC, or an instant.", schema: {type: string}}
        - {name: until, in: query, description: "The last day, or the first instant that is too late.", schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of entries.
          content:
            application/json:
              schema:
                type: object
                properties:
                  entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/ledger/entries:
    get:
      operationId: readEntries
      summary: Read the chain's entries, oldest first.
      parameters:
        - {name: after, in: query, description: The number of the last entry that is not wanted., schema: {type: integer, format: int64, default: 0}}
        - $ref: "#/components/parameters/limit"
      responses:
        "200": {$ref: "#/components/responses/Lines"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/ledger/entries/{sequence}/findings:
    get:
      operationId: readFindings
      summary: Read the findings of one entry.
      parameters:
        - {name: sequence, in: path, required: true, schema: {type: integer, format: int64}}
      responses:
        "200": {$ref: "#/components/responses/Lines"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/ledger/verify:
    get:
      operationId: verifyLedger
      summary: Check every entry and finding against the hash chain.
      parameters:
        - {name: head, in: query, description: "A head noted earlier, which must still be in the chain.", schema: {type: string}}
      responses:
        "200":
          description: The result, also where the ledger is damaged.
          content:
            application/json:
              schema:
                type: object
                required: [intact, entries, head]
                properties:
                  intact: {type: boolean}
                  entries: {type: integer, format: int64}
                  head: {type: string}
                  damage:
                    type: object
                    properties:
                      kind: {type: string, enum: [EDITED, REMOVED, REORDERED, FINDINGS_ALTERED, HEAD_NOT_FOUND]}
                      entry: {type: integer, format: int64}
                      message: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/ledger/report:
    get:
      operationId: getSignOff
      summary: Verify the ledger, and add up the nights of a suite or a table.
      parameters:
        - $ref: "#/components/parameters/suite"
        - {name: table, in: query, description: "In every suite, unless suite is given too. One of the two is needed.", schema: {type: string}}
        - {name: since, in: query, description: "The first night, in UTC. By default the suite's first.", schema: {type: string, format: date}}
        - {name: until, in: query, description: The last night. By default today., schema: {type: string, format: date}}
        - {name: head, in: query, description: "A head noted earlier, which must still be in the chain.", schema: {type: string}}
      responses:
        "200":
          description: What `tieout ledger report -o json` prints.
          content:
            application/json: {schema: {type: object}}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "An access token, or a JWT where OIDC is set up."}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    drill: {name: drill, in: query, description: False stops at the first difference., schema: {type: boolean, default: true}}
    now: {name: now, in: query, description: The date or time that templates read., schema: {type: string}}
    annotation: {name: annotation, in: query, description: NAME=VALUE., schema: {type: array, items: {type: string}}}
    ifMatch: {name: If-Match, in: header, description: The ETag that the suite must still have., schema: {type: string}}
    idempotencyKey: {name: Idempotency-Key, in: header, description: A repeat gives the same run., schema: {type: string, maxLength: 255}}
    suite: {name: suite, in: query, schema: {type: string}}
    reconciliation: {name: reconciliation, in: query, schema: {type: string}}
    status: {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
    limit: {name: limit, in: query, description: The most items in a page., schema: {type: integer, minimum: 1}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    include: {name: include, in: query, description: Names of reconciliations. A star is a wildcard., schema: {type: array, items: {type: string}}}
    exclude: {name: exclude, in: query, schema: {type: array, items: {type: string}}}
  requestBodies:
    Suite:
      required: true
      description: A suite that names the operator's connections. `tieout suite schema` prints its schema.
      content:
        application/yaml: {schema: {type: object}}
        application/json: {schema: {type: object}}
  responses:
    StoredSuite:
      description: The stored suite.
      headers:
        ETag: {description: Its version., schema: {type: string}}
      content:
        application/json: {schema: {$ref: "#/components/schemas/StoredSuite"}}
    Lines:
      description: One JSON object a line, byte for byte as it was hashed.
      content:
        application/jsonl: {schema: {type: string}}
    Run:
      description: The run.
      content:
        application/json: {schema: {$ref: "#/components/schemas/Run"}}
    Problem:
      description: An RFC 9457 problem document.
      content:
        application/problem+json:
          schema:
            type: object
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
              problems:
                type: array
                items:
                  type: object
                  properties: {file: {type: string}, line: {type: integer}, field: {type: string}, message: {type: string}}
  schemas:
    Status: {type: string, enum: [passed, within_threshold, mismatched, failed, cancelled, running]}
    Next: {type: [string, "null"], description: Null on the last page.}
    Texts: {type: object, additionalProperties: {type: [string, "null"]}}
    Run:
      type: object
      properties:
        run_id: {type: string}
        suite: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        compared_in_part: {type: integer, description: "How many verdicts cover less than a whole table, if any."}
        annotations: {type: object, additionalProperties: {type: array, items: {type: string}}}
        submitted_by: {type: string}
        started_at: {type: string, format: date-time}
        finished_at: {type: [string, "null"], format: date-time}
    Schedule:
      type: [object, "null"]
      properties: {cron: {type: string}, time_zone: {type: string}}
    StoredSuite:
      type: object
      properties:
        name: {type: string}
        title: {type: string}
        text: {type: string, description: As it was written. Not in a list.}
        reconciliations: {type: integer}
        schedule: {$ref: "#/components/schemas/Schedule"}
        next_firing: {type: [string, "null"], format: date-time}
        saved_by: {type: string}
        saved_at: {type: string, format: date-time}
        version: {type: string}
        standing: {type: object, description: How many of its tables have each standing., additionalProperties: {type: integer}}
        last_run: {oneOf: [{$ref: "#/components/schemas/Run"}, {type: "null"}]}
        skipped_firings:
          type: array
          items:
            type: object
            properties:
              suite: {type: string}
              due_at: {type: string, format: date-time}
              cause: {type: string, enum: [still_running, missed, refused]}
              reason: {type: string}
              run_id: {type: [string, "null"]}
    Check:
      type: object
      properties:
        suite: {type: string}
        title: {type: string}
        schedule: {$ref: "#/components/schemas/Schedule"}
        next_firings: {type: array, items: {type: string, format: date-time}}
        warnings: {type: array, items: {type: object}}
        problems: {type: array, description: "Why its reconciliations would fail, each with its line and field.", items: {type: object}}
        reconciliations:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              error: {type: [string, "null"]}
              warnings: {type: array, items: {type: string}}
              columns:
                type: array
                items:
                  type: object
                  properties:
                    source: {type: string}
                    source_type: {type: string}
                    target: {type: string}
                    target_type: {type: string}
                    role: {type: string, enum: [key, value, group, measure]}
                    compared_at: {type: [string, "null"]}
                    exact_fails: {type: [string, "null"]}
    Report:
      type: object
      properties:
        format: {type: integer}
        run_id: {type: string}
        suite: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        started_at: {type: string, format: date-time}
        finished_at: {type: [string, "null"], format: date-time}
        parent:
          type: object
          description: The run that this one checks again or resumes.
          properties: {run_id: {type: string}, relation: {type: string, enum: [recheck, recheck-rows, drill-deeper, resume]}}
        progress:
          type: object
          description: Only while the run is going.
          properties:
            reconciliations: {type: integer}
            reconciliations_done: {type: integer}
            tasks: {type: integer, format: int64}
            tasks_done: {type: integer, format: int64}
            rows_compared: {type: integer, format: int64}
            differences: {type: integer, format: int64}
            waiting: {type: array, description: Why queries wait. Absent when none does., items: {type: string}}
        reconciliations: {type: array, items: {$ref: "#/components/schemas/Reconciliation"}}
    Reconciliation:
      type: object
      description: The same document as `tieout run -o json` gives. These are its main members.
      properties:
        reconciliation: {type: object, properties: {name: {type: string}, mode: {type: string}}}
        status: {$ref: "#/components/schemas/Status"}
        error: {type: [string, "null"]}
        warnings: {type: array, items: {type: string}}
        source: {$ref: "#/components/schemas/Side"}
        target: {$ref: "#/components/schemas/Side"}
        coverage: {$ref: "#/components/schemas/Coverage"}
        resumed:
          type: object
          description: Only if the run that this one resumes read some of the rows, or reached the `whole` verdict.
          properties: {oldest_read_at: {type: string, format: date-time}, whole: {type: boolean}}
        summary: {$ref: "#/components/schemas/Summary"}
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
        rows_truncated: {type: boolean}
        explanations:
          type: array
          items:
            type: object
            properties:
              kind: {type: string, enum: [MODIFIED, MISSING_IN_TARGET, MISSING_IN_SOURCE]}
              column: {type: string}
              rows: {type: integer, format: int64}
              pattern: {type: string}
              description: {type: string}
              setting: {type: string}
              remedies: {type: array, description: "The keys of the setting, then others that would do.", items: {type: string}}
        structure:
          type: array
          description: Only in mode structure. The worst first.
          items:
            type: object
            properties:
              kind: {type: string}
              table: {type: string}
              columns: {type: array, items: {type: string}}
              source: {type: [string, "null"]}
              target: {type: [string, "null"]}
        structure_summary: {type: object, properties: {tables: {type: integer}, faults: {type: integer}, extras: {type: integer}}}
        sql: {type: object, properties: {source: {type: string}, target: {type: string}, keys: {type: integer}}}
        segments: {type: array, items: {type: object}}
        groups: {type: array, items: {$ref: "#/components/schemas/Group"}}
        layers: {type: array, items: {type: object, properties: {layer: {type: string}, status: {type: string}}}}
    Side:
      type: object
      properties:
        connection: {type: string}
        engine: {type: [string, "null"]}
        address: {type: [string, "null"]}
        table: {type: [string, "null"]}
        parts: {type: array, description: The datasets of a list., items: {$ref: "#/components/schemas/Side"}}
        tables: {type: array, description: Those that it read, items: {type: string}}
        count: {type: [integer, "null"], format: int64}
    Coverage:
      type: object
      description: What the verdict is about. Absent without a verdict, and in entries stored without it.
      properties:
        columns: {type: array, items: {type: string}}
        left_out:
          type: object
          properties:
            source: {type: array, items: {type: string}}
            target: {type: array, items: {type: string}}
            or_more: {type: boolean}
        rows: {type: string, enum: [all, filtered, listed]}
    Summary:
      type: [object, "null"]
      properties:
        missing_in_target: {type: integer, format: int64}
        missing_in_source: {type: integer, format: int64}
        modified: {type: integer, format: int64}
        within_tolerance: {type: integer, format: int64}
        lost_digits: {type: integer, format: int64}
        accepted: {type: integer, format: int64}
        caught_up: {type: integer, format: int64}
        unsettled: {type: integer, format: int64}
        partial: {type: boolean}
    Row:
      type: object
      properties:
        reconciliation: {type: string, description: Only in the list of rows.}
        layer: {type: string, description: Only in the list of rows.}
        kind: {type: string, enum: [MODIFIED, MISSING_IN_TARGET, MISSING_IN_SOURCE]}
        key: {$ref: "#/components/schemas/Texts"}
        count: {type: integer, format: int64}
        columns: {type: array, items: {type: string}}
        values: {type: object, additionalProperties: {$ref: "#/components/schemas/Texts"}}
        accepted: {type: string, description: The reason for which the suite accepts the row.}
    Group:
      type: object
      properties:
        reconciliation: {type: string, description: Only in the list of rows.}
        layer: {type: string, description: Only in the list of rows.}
        type: {type: string, enum: [MEASURE_MISMATCH, SUBGROUP_MISMATCH, MISSING_IN_TARGET, MISSING_IN_SOURCE]}
        key: {$ref: "#/components/schemas/Texts"}
        source: {$ref: "#/components/schemas/Texts"}
        target: {$ref: "#/components/schemas/Texts"}
        diff: {$ref: "#/components/schemas/Texts"}
        children: {type: array, items: {$ref: "#/components/schemas/Group"}}
    Entry:
      type: object
      properties:
        sequence: {type: integer, format: int64}
        hash: {type: string}
        run_id: {type: string}
        suite: {type: string}
        reconciliation: {type: string}
        mode: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        error: {type: [string, "null"]}
        started_at: {type: string, format: date-time}
        finished_at: {type: string, format: date-time}
        submitted_by: {type: string}
        version: {type: string}
        now: {type: string, format: date-time, description: "What templates read, if it was given or a side is files."}
        annotations: {type: object, additionalProperties: {type: array, items: {type: string}}}
        source: {$ref: "#/components/schemas/Side"}
        target: {$ref: "#/components/schemas/Side"}
        coverage: {$ref: "#/components/schemas/Coverage"}
        summary: {$ref: "#/components/schemas/Summary"}
        findings: {type: object, properties: {count: {type: integer, format: int64}, digest: {type: string}}}
