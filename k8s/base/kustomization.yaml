# The four services, on a Kafka and a PostgreSQL of your own. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tieout

resources:
  - namespace.yaml
  - api-gateway.yaml
  - audit-service.yaml
  - planner-service.yaml
  - worker-service.yaml
  - network-policies.yaml

patches:
  - path: every-service.yaml
    target: {kind: Deployment}

configMapGenerator:
  - {name: kafka, envs: [kafka.env]}
  - {name: database, envs: [database.env]}
  - {name: links, envs: [links.env]}

images:
  - {name: tieout, newTag: 0.1.0}
