# Did last night's load land? Two shops export their orders, and a loader merges them into a lake.
#   tieout run examples/load.yaml --now 2026-03-05
connections:
  north: {file: {path: "load/north/{{ yesterday }}/part-*.csv"}}
  south: {file: {path: "load/south/{{ yesterday }}.jsonl"}}
  lake: {file: {path: load/lake}}

reconciliations:
  orders:
    source: [{connection: north}, {connection: south}]
    target:
      connection: lake
      where: day = '{{ yesterday }}' AND _fivetran_deleted = 'false'
      exclude_columns: [day, _fivetran_*]
    key_columns: [id]
