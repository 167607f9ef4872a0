# Every replica mounts the same scenes, and so sees the edits and uploads that any of them saves.
# The volume starts empty. docs/deployment.md says how to add scenes to it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: scenes
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 50Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verdure
spec:
  # By default an update starts a new pod first, and that pod would wait for ever if no GPU is spare.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels: {app: verdure}
  template:
    metadata:
      labels: {app: verdure}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Or the service `verdure` would set VERDURE_PORT, to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 145  # More than preStop and --render-timeout together.
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: verdure
          image: verdure
          args: [serve, /scenes, --require-gpu]
          env:
            - {name: VERDURE_WORKERS_PER_DEVICE, value: "4"}
            # The budget is below the container's limit, to leave room for the graphics driver.
            - {name: VERDURE_MEMORY, value: 4G}
            # The pod has no CPU limit, so the default would be a thread for every core of the node.
            - {name: VERDURE_THREADS, value: "4"}
            - {name: VERDURE_STORE, value: /scenes/uploads}
          envFrom:
            - secretRef: {name: verdure, optional: true}  # VERDURE_TOKEN, and any other setting.
          ports:
            - {name: http, containerPort: 8080}
          resources:
            # A node with four cores keeps part of one for itself, so a request for four would not fit on it.
            requests: {cpu: "3", memory: 5Gi, nvidia.com/gpu: 1}
            limits: {memory: 5Gi, nvidia.com/gpu: 1}
          # A new pod links every shader program and draws a test frame. It has ten minutes to do so.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [sleep, "10"]  # Until nginx has looked the replicas up again.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scenes, mountPath: /scenes}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: scenes
          persistentVolumeClaim: {claimName: scenes}
        - name: tmp
          emptyDir: {sizeLimit: 8Gi}  # Four of the largest uploads may lie here, packed and unpacked.
---
apiVersion: v1
kind: Service
metadata:
  name: replicas
spec:
  clusterIP: None
  selector: {app: verdure}
  ports:
    - {name: http, port: 8080}
