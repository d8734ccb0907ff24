# The base, with workers scaled by KEDA 2.14 or later.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tieout

resources:
  - ../../base
  - scaling.yaml

# Otherwise each apply would undo the scaling.
patches:
  - target: {kind: Deployment, name: worker-service}
    patch: '[{"op": "remove", "path": "/spec/replicas"}]'
