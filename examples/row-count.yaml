# Compares only the counts. Where they differ, it names the missing keys: invoice A-3.
#   tieout run examples/row-count.yaml
connections:
  legacy: {duckdb: {database: ":memory:"}}
  lake: {duckdb: {database: ":memory:"}}
setup_file: {legacy: data/legacy.sql, lake: data/lake.sql}

defaults:
  mode: row_count
  source: {connection: legacy}
  target: {connection: lake}

reconciliations:
  payments:
    source: {table: payments}
    target: {table: payments}
    key_columns: [id]
  invoices:
    source: {table: invoices}
    target: {table: invoices}
    key_columns: [number]
