apiVersion: apps/v1
kind: Deployment
metadata:
  name: nginx
spec:
  replicas: 2
  selector:
    matchLabels: {app: nginx}
  template:
    metadata:
      labels: {app: nginx}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 135
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nginx
          image: nginxinc/nginx-unprivileged:1.28-alpine
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 512Mi}
          readinessProbe:
            tcpSocket: {port: http}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/nginx/conf.d/default.conf, subPath: nginx.conf}
            - {name: settings, mountPath: /etc/nginx/replicas.conf, subPath: replicas.conf}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: nginx}
        - name: tmp
          emptyDir: {sizeLimit: 5Gi}
---
# Point your Ingress or Gateway at this.
apiVersion: v1
kind: Service
metadata:
  name: verdure
spec:
  selector: {app: nginx}
  ports:
    - {name: http, port: 80, targetPort: http}
