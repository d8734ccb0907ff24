# Counts by day, then totals, then rows, for any pair of tables. Unequal counts skip the rest.
#   tieout run examples/parity.yaml
#   tieout run examples/parity.yaml --var table=invoices --var key=number \
#     --var day=issued_on --var measure=total
connections:
  legacy: {duckdb: {database: ":memory:"}}
  lake: {duckdb: {database: ":memory:"}}
setup_file: {legacy: data/legacy.sql, lake: data/lake.sql}

variables: {table: payments, key: id, day: paid_on, measure: amount, tolerance: 0.01}

reconciliations:
  "{{ table }}":
    mode: parity
    source: {connection: legacy, table: "{{ table }}"}
    target: {connection: lake, table: "{{ table }}", exclude_columns: ["_load*"]}
    key_columns: "{{ key }}"
    partition_columns: "{{ day }}"
    aggregate:
      measures: [{column: "{{ measure }}", function: SUM}]
      thresholds: {absolute: "{{ tolerance }}"}
