/** Each layer may import itself and those after it. */
const layers = ['cli', 'dashboard', 'workers', 'activities', 'kinds', 'metrics', 'store', 'domain'];
const ours = [...layers, 'workflows', 'bench', 'test'].join('|');
const rules = 'kinds/[^/]+/rules/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...layers.map((layer, index) =>
      forbid(
        `${layer}-imports-only-lower-layers`,
        { path: `^${layer}/` },
        { path: `^(${ours})/`, pathNot: `^(${layers.slice(index).join('|')})/` },
      ),
    ),
    forbid(
      'workflows-import-only-rules-and-domain',
      { path: '^workflows/' },
      { path: `^(${ours})/`, pathNot: `^(workflows/|activities/|domain/|${rules})` },
    ),
    forbid(
      'workflows-know-activities-by-type-only',
      { path: '^workflows/' },
      { path: '^activities/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'rules-import-only-rules-and-domain',
      { path: `^${rules}` },
      { path: `^(${ours})/`, pathNot: `^(domain/|${rules})` },
    ),
    forbid(
      'shared-code-knows-kinds-only-by-their-table',
      {
        path: '^(activities/(backends|jobs|runs)/|workers/|workflows/runtime/|dashboard/(pages|server|charts)/|kinds/[^/]+$)',
        pathNot: '^kinds/index.ts',
      },
      { path: '^kinds/[^/]+/' },
    ),
    forbid(
      'no-io-in-pure-code',
      { path: `^(domain/|workflows/|${rules})` },
      { dependencyTypes: ['core'], pathNot: '^(node:)?module$' },
    ),
    forbid('no-temporal-below-activities', { path: '^(domain|kinds|metrics|store)/' }, { path: '@temporalio' }),
    forbid('subprocesses-start-through-execa', {}, { path: '^(node:)?child_process$' }),
    forbid('no-cycles', {}, { circular: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
