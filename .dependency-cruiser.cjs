const layers = 'activities|bench|cli|dashboard|domain|metrics|store|workers|workflows';

/** `from` may import itself and `allowed`, and no other folder of ours. */
const only = (from, allowed) => ({
  name: `${from}-imports-only-${allowed.join('-') || 'itself'}`,
  severity: 'error',
  from: { path: `^${from}/` },
  to: { path: `^(${layers}|test)/`, pathNot: `^(${[from, ...allowed].join('|')})/` },
});

module.exports = {
  forbidden: [
    only('domain', []),
    only('store', ['domain']),
    only('metrics', ['store', 'domain']),
    only('activities', ['metrics', 'store', 'domain']),
    only('workflows', ['activities', 'domain']),
    only('workers', ['activities', 'store', 'domain']),
    only('dashboard', ['workers', 'activities', 'metrics', 'store', 'domain']),
    only('cli', ['dashboard', 'workers', 'activities', 'metrics', 'store', 'domain']),
    {
      name: 'workflows-know-activities-by-type-only',
      severity: 'error',
      from: { path: '^workflows/' },
      to: { path: '^activities/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-io-in-domain-or-workflows',
      severity: 'error',
      from: { path: '^(domain|workflows)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-temporal-in-domain-or-store',
      severity: 'error',
      from: { path: '^(domain|metrics|store)/' },
      to: { path: '@temporalio' },
    },
    {
      name: 'subprocesses-start-through-execa',
      severity: 'error',
      from: {},
      to: { path: '^(node:)?child_process$' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
