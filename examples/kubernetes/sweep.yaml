# Four trials in one indexed Job. Pods must see this folder at the same path: by default it is a hostPath volume.
#   longhaul run examples/kubernetes/sweep.yaml --set backend.volume.claim=NAME
method: grid
metric: { name: loss, goal: minimize }
parameters:
  lr: { values: [0.01, 0.1, 0.4, 1.1] }
command: [awk, -v, 'lr=${params.lr}', -f, descend.awk]
backend:
  type: kubernetes
  image: busybox:1.37
resources: { memory: 64MB }
