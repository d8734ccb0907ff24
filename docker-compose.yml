# tieout on one machine, with two example databases. See docs/deployment.md.
#   docker compose up --wait
#   docker compose run --rm tieout run suite.yaml --server http://api-gateway:8080
# The default secrets are public. That is why only the gateway has a port, and only on loopback.
name: tieout

x-image: &image
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *image
  restart: unless-stopped
  volumes: [/tmp]
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/q/health/ready"]
    interval: 5s
    timeout: 5s
    retries: 6
    start_period: 3m

x-database-reader: &database-reader
  <<: *service
  environment:
    KAFKA_BOOTSTRAP_SERVERS: kafka:9092
    TIEOUT_CONNECTIONS: /etc/tieout/connections.yaml
    EXAMPLE_PASSWORD: &example-password ${EXAMPLE_PASSWORD:-example-password}
  volumes:
    - /tmp
    - ${TIEOUT_CONNECTIONS:-./examples/compose/connections.yaml}:/etc/tieout/connections.yaml:ro
  depends_on:
    kafka: {condition: service_healthy}
    shop: {condition: service_healthy}
    warehouse: {condition: service_healthy}

x-postgres: &postgres
  image: postgres:17.7
  restart: unless-stopped
  healthcheck:
    # Over TCP, which stays closed while the first start runs its scripts.
    test: [CMD, pg_isready, --host=127.0.0.1]
    interval: 3s
    start_period: 2m

services:
  api-gateway:
    <<: *service
    command: [gateway]
    environment:
      TIEOUT_AUDIT_URL: http://audit-service:8080
      TIEOUT_AUDIT_TOKEN: &audit-token ${TIEOUT_AUDIT_TOKEN:-example-audit-token}
      TIEOUT_SUBMIT_TOKENS: compose:${TIEOUT_TOKEN:-example-access-token}
    ports: ["127.0.0.1:${TIEOUT_PORT:-8080}:8080"]
    depends_on:
      audit-service: {condition: service_healthy}

  audit-service:
    <<: *service
    command: [audit]
    environment:
      KAFKA_BOOTSTRAP_SERVERS: kafka:9092
      QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres:5432/tieout
      QUARKUS_DATASOURCE_USERNAME: tieout
      QUARKUS_DATASOURCE_PASSWORD: &ledger-password ${LEDGER_PASSWORD:-example-password}
      TIEOUT_AUDIT_TOKEN: *audit-token
      TIEOUT_PUBLIC_URL: http://127.0.0.1:${TIEOUT_PORT:-8080}
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}

  planner-service:
    <<: *database-reader
    command: [planner]

  worker-service:
    <<: *database-reader
    command: [worker]

  # The command line, for `docker compose run`.
  tieout:
    <<: *image
    profiles: [client]
    entrypoint: [tieout]
    working_dir: /example
    environment:
      TIEOUT_TOKEN: ${TIEOUT_TOKEN:-example-access-token}
    volumes:
      - /tmp
      - ./examples/compose:/example:ro

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data/logs
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_HEAP_OPTS: -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/9092"]
      interval: 3s
      start_period: 2m

  # Runs and the ledger.
  postgres:
    <<: *postgres
    environment:
      POSTGRES_DB: tieout
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: *ledger-password
    volumes: ["ledger:/var/lib/postgresql/data"]

  # The example: a shop, and a warehouse that was loaded from it with faults.
  shop:
    image: mariadb:10.11.14
    restart: unless-stopped
    environment:
      MARIADB_RANDOM_ROOT_PASSWORD: "1"
      MARIADB_DATABASE: shop
      MARIADB_USER: example
      MARIADB_PASSWORD: *example-password
    volumes: ["./examples/compose/shop.sql:/docker-entrypoint-initdb.d/shop.sql:ro"]
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 3s
      start_period: 2m

  warehouse:
    <<: *postgres
    environment:
      POSTGRES_DB: warehouse
      POSTGRES_USER: example
      POSTGRES_PASSWORD: *example-password
    volumes: ["./examples/compose/warehouse.sql:/docker-entrypoint-initdb.d/warehouse.sql:ro"]

volumes:
  kafka:
  ledger:
