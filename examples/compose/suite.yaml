# Finds the faults that warehouse.sql plants. Needs the services of docker-compose.yml.
name: compose

reconciliations:
  orders:
    source: {connection: shop, table: orders}
    target: {connection: warehouse, table: orders}
    key_columns: [id]
    reporting: {level: detailed, consent_acknowledged: true}
