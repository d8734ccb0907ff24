# Compares every row, and names the rows and columns that differ: payments 2 and 5.
#   tieout run examples/row-checksum.yaml
connections:
  legacy: {duckdb: {database: ":memory:"}}
  lake: {duckdb: {database: ":memory:"}}
setup_file: {legacy: data/legacy.sql, lake: data/lake.sql}

reconciliations:
  payments:
    source: {connection: legacy, table: payments}
    target: {connection: lake, table: payments, exclude_columns: ["_load*"]}
    key_columns: [id]
    comparison:
      columns:
        - {column: amount, tolerance: {absolute: 0.01}}
    reporting: {level: detailed, consent_acknowledged: true}
