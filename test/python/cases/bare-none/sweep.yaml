command: [echo, '${args_json}']
method: grid
metric: { name: loss, goal: minimize }
parameters:
  norm: { values: [None, null, batch] }
