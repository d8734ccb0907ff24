apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-service
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: worker-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: worker-service}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: worker-service}
      containers:
        - name: service
          args: [worker]
          envFrom:
            - configMapRef: {name: kafka}
          env:
            - {name: TIEOUT_CONNECTIONS, value: /etc/tieout/connections/connections.yaml}
            - {name: TIEOUT_CONCURRENCY, value: "4"}
            - name: TIEOUT_INSTANCE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: KAFKA_SASL_JAAS_CONFIG
              valueFrom: {secretKeyRef: {name: tieout, key: kafka-login, optional: true}}
            - name: TIEOUT_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: tieout, key: metrics-token, optional: true}}
          # Rows that do not fit the heap spill to /tmp.
          resources:
            requests: {cpu: "1", memory: 1Gi, ephemeral-storage: 2Gi}
            limits: {memory: 1Gi, ephemeral-storage: 20Gi}
          volumeMounts:
            - {name: connections, mountPath: /etc/tieout/connections, readOnly: true}
            - {name: tls, mountPath: /etc/tieout/tls, readOnly: true}
      volumes:
        - {name: connections, secret: {secretName: tieout-connections}}
        - {name: tls, secret: {secretName: tieout-tls, optional: true}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker-service
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: worker-service}
