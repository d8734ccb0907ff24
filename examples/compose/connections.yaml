# The two example databases of docker-compose.yml.
connections:
  shop:
    allow_sql: true
    allow_values: true
    mariadb:
      host: shop
      port: 3306
      database: shop
      username: example
      password: "${EXAMPLE_PASSWORD}"
      allow_insecure: true
  warehouse:
    allow_sql: true
    allow_values: true
    postgres:
      host: warehouse
      port: 5432
      database: warehouse
      username: example
      password: "${EXAMPLE_PASSWORD}"
      allow_insecure: true
