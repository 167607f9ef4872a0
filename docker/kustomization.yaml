# kubectl apply -k docker. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: verdure
resources:
  - kubernetes/namespace.yaml
  - kubernetes/replicas.yaml
  - kubernetes/scaling.yaml
  - kubernetes/nginx.yaml
images:
  - name: verdure
    newName: registry.example.com/verdure  # Where you pushed it.
    newTag: 0.2.0
configMapGenerator:
  - name: nginx
    files: [nginx.conf, kubernetes/replicas.conf]
