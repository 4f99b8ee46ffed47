# A sweep as an indexed job, and its merge. Give both an image with Revenant's Debian package, and a
# ReadWriteMany volume that has scenario.json. The cases end up in revenant-out on that volume.
#   kubectl apply -f kubernetes.yaml
#   kubectl wait --for=condition=complete --timeout=24h job/revenant-sweep
#   kubectl patch job/revenant-merge -p '{"spec": {"suspend": false}}'
#   kubectl logs -f job/revenant-merge
apiVersion: batch/v1
kind: Job
metadata:
  name: revenant-sweep
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      restartPolicy: Never
      volumes:
        - name: sweep
          persistentVolumeClaim: { claimName: revenant }
      containers:
        - name: shard
          image: revenant
          workingDir: /sweep
          volumeMounts: [{ name: sweep, mountPath: /sweep }]
          resources: { requests: { cpu: "2" } }
          env:
            # Kubernetes gives a pod its index, and not the number of indexes.
            - { name: JOB_COMPLETIONS, value: "8" }
          # A verdict is for the merge to report. A pod that is evicted is replaced, and resumes.
          command:
            - sh
            - -c
            - |
              part=shard-$JOB_COMPLETION_INDEX
              revenant run scenario.json --seeds 100000 --shard auto --resume --jobs 2 --out "$part" --json >"$part.json"
              case $? in 0 | 1 | 3) ;; *) exit 1 ;; esac
---
apiVersion: batch/v1
kind: Job
metadata:
  name: revenant-merge
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      volumes:
        - name: sweep
          persistentVolumeClaim: { claimName: revenant }
      containers:
        - name: merge
          image: revenant
          workingDir: /sweep
          volumeMounts: [{ name: sweep, mountPath: /sweep }]
          command:
            - sh
            - -c
            - revenant merge shard-*.json --html revenant-out/index.html
