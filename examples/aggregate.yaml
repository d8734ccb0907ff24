# Compares totals by day, then by branch within each day that differs: York on 2 March.
#   tieout run examples/aggregate.yaml
connections:
  legacy: {duckdb: {database: ":memory:"}}
  lake: {duckdb: {database: ":memory:"}}
setup_file: {legacy: data/legacy.sql, lake: data/lake.sql}

reconciliations:
  takings:
    mode: aggregate
    source: {connection: legacy, table: payments}
    target: {connection: lake, table: payments}
    aggregate:
      group_columns: [paid_on, branch]
      measures:
        - {column: amount, function: [SUM, MAX]}
        - {column: "*", function: COUNT}
      thresholds: {absolute: 0.05}
