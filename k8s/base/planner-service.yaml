apiVersion: apps/v1
kind: Deployment
metadata:
  name: planner-service
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: planner-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: planner-service}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: planner-service}
      containers:
        - name: service
          args: [planner]
          envFrom:
            - configMapRef: {name: kafka}
          env:
            - {name: TIEOUT_CONNECTIONS, value: /etc/tieout/connections/connections.yaml}
            - name: TIEOUT_INSTANCE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: KAFKA_SASL_JAAS_CONFIG
              valueFrom: {secretKeyRef: {name: tieout, key: kafka-login, optional: true}}
            - name: TIEOUT_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: tieout, key: metrics-token, optional: true}}
          resources:
            requests: {cpu: 100m, memory: 768Mi}
            limits: {memory: 768Mi}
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
  name: planner-service
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: planner-service}
