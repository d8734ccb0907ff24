
# To compare your own data, put a postgres or mariadb block here and drop setup_file.
connections:
  shop:
    duckdb: {database: ":memory:"}
  warehouse:
    duckdb: {database: ":memory:"}

setup_file:
  shop: shop.sql
  warehouse: warehouse.sql
