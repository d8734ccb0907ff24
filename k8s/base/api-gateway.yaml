apiVersion: apps/v1
kind: Deployment
metadata:
  name: api-gateway
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: api-gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: api-gateway}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: api-gateway}
      containers:
        - name: service
          args: [gateway]
          env:
            - {name: TIEOUT_AUDIT_URL, value: "http://audit-service:8080"}
            - name: TIEOUT_AUDIT_TOKEN
              valueFrom: {secretKeyRef: {name: tieout, key: audit-token}}
            - name: TIEOUT_SUBMIT_TOKENS
              valueFrom: {secretKeyRef: {name: tieout, key: submit-tokens, optional: true}}
            - name: TIEOUT_READ_TOKENS
              valueFrom: {secretKeyRef: {name: tieout, key: read-tokens, optional: true}}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: api-gateway
spec:
  selector: {app.kubernetes.io/name: api-gateway}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: api-gateway
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: api-gateway}
