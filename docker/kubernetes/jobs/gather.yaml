# Writes the annotations of the set, once draw.yaml has finished. It draws nothing then, and so needs no GPU.
apiVersion: batch/v1
kind: Job
metadata:
  name: gather
  namespace: verdure
spec:
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: verdure
          image: registry.example.com/verdure:0.2.0  # Where you pushed it.
          workingDir: /scenes
          args:
            [render, forest.json, --batch, views.jsonl, --dataset, "coco,yolo", -o, set/]
          env:
            - {name: VERDURE_MEMORY, value: 4G}
            - {name: VERDURE_THREADS, value: "4"}
          resources:
            requests: {cpu: "3", memory: 5Gi}
            limits: {memory: 5Gi}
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
          emptyDir: {}
