apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: verdure
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: verdure}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    # A busy GPU shows as a queue, not as CPU time. This needs Prometheus and its adapter for custom metrics.
    - type: Pods
      pods:
        metric: {name: verdure_queued_renders}
        target: {type: AverageValue, averageValue: "4"}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600  # A new replica starts with empty caches.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: verdure
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: verdure}
