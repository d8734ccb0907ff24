apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker-service
spec:
  scaleTargetRef: {name: worker-service}
  minReplicaCount: 1
  # Each worker needs one of the task topic's partitions.
  maxReplicaCount: 32
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # The tasks of a worker that is removed start again elsewhere.
        scaleDown: {stabilizationWindowSeconds: 600}
  triggers:
    # Tasks that wait for a worker or run on one. Those that a connection's parallelism holds back
    # are left out, since no further worker would get them.
    - type: metrics-api
      metadata:
        url: http://audit-service.tieout:8080/q/metrics
        format: prometheus
        valueLocation: tieout_tasks_issued
        # A worker's TIEOUT_CONCURRENCY.
        targetValue: "4"
        authMode: bearer
      authenticationRef: {name: metrics}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: metrics
spec:
  secretTargetRef:
    - {parameter: token, name: tieout, key: metrics-token}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: keda
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: audit-service}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: keda}
      ports: [{port: http}]
