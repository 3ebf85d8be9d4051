kind: job
command: [sh, -c, '[ $LONGHAUL_ATTEMPT = 2 ]']
retries: 1
