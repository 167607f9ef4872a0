# Draws a training set in parts, on the volume of replicas.yaml. A pod that fails starts again where it stopped.
# See docs/datasets.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: draw
  namespace: verdure
spec:
  completionMode: Indexed
  completions: 8  # The same as the number after the slash in --shard.
  parallelism: 8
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
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: verdure
          image: registry.example.com/verdure:0.2.0  # Where you pushed it.
          workingDir: /scenes
          args:
            [render, forest.json, --batch, views.jsonl, --dataset, "coco,yolo", -o, set/,
             --shard, "$(JOB_COMPLETION_INDEX)/8"]
          env:
            - {name: VERDURE_MEMORY, value: 4G}
            - {name: VERDURE_THREADS, value: "4"}
          resources:
            requests: {cpu: "3", memory: 5Gi, nvidia.com/gpu: 1}
            limits: {memory: 5Gi, nvidia.com/gpu: 1}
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
