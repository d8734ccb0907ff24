# One of each service, with a Kafka and a PostgreSQL in the namespace. Neither uses TLS, and only a
# network policy guards Kafka.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tieout

resources:
  - ../../base
  - kafka.yaml
  - postgres.yaml

configMapGenerator:
  - {name: kafka, behavior: replace, envs: [kafka.env]}
  - {name: database, behavior: replace, envs: [database.env]}
  - {name: links, behavior: replace, envs: [links.env]}

replicas:
  - {name: api-gateway, count: 1}
  - {name: audit-service, count: 1}
  - {name: planner-service, count: 1}
  - {name: worker-service, count: 1}
