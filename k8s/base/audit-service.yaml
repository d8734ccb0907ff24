apiVersion: apps/v1
kind: Deployment
metadata:
  name: audit-service
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: audit-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: audit-service}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: audit-service}
      containers:
        - name: service
          args: [audit]
          envFrom:
            - configMapRef: {name: kafka}
            - configMapRef: {name: database}
            - configMapRef: {name: links}
          env:
            - name: TIEOUT_INSTANCE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: KAFKA_SASL_JAAS_CONFIG
              valueFrom: {secretKeyRef: {name: tieout, key: kafka-login, optional: true}}
            - name: TIEOUT_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: tieout, key: metrics-token, optional: true}}
            - name: TIEOUT_AUDIT_TOKEN
              valueFrom: {secretKeyRef: {name: tieout, key: audit-token}}
            - name: QUARKUS_DATASOURCE_PASSWORD
              valueFrom: {secretKeyRef: {name: tieout, key: database-password}}
          resources:
            requests: {cpu: 250m, memory: 768Mi}
            limits: {memory: 768Mi}
          volumeMounts:
            - {name: tls, mountPath: /etc/tieout/tls, readOnly: true}
      volumes:
        - {name: tls, secret: {secretName: tieout-tls, optional: true}}
---
apiVersion: v1
kind: Service
metadata:
  name: audit-service
spec:
  selector: {app.kubernetes.io/name: audit-service}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: audit-service
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: audit-service}
