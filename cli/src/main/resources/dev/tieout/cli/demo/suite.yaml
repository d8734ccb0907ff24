name: demo

reconciliations:
  orders:
    title: Every order, row by row
    source: {connection: shop, table: orders}
    target: {connection: warehouse, table: orders}
    key_columns: [id]
    reporting: {level: detailed, consent_acknowledged: true}

  revenue:
    title: Revenue by day, then by region
    mode: aggregate
    source: {connection: shop, table: orders}
    target: {connection: warehouse, table: orders}
    aggregate:
      group_columns: [ordered_on, region]
      measures:
        - {column: amount, function: SUM}

  customers:
    source: {connection: shop, table: customers}
    target: {connection: warehouse, table: customers}
    key_columns: [id]
