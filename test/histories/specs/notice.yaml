# The run has ended, and its notice is due.
kind: job
command: [sh, gated.sh, a]
notify: [sh, gated.sh, '${event}']
