// What `import ... from 'longhaul'` gives. Workflow code imports 'longhaul/workflows' instead.
export { createActivities, type Activities } from '../activities/index.js';
export { UserError } from '../domain/errors.js';
export { parseSpec, type Kind, type ParsedSpec, type Spec, type SpecOf } from '../domain/spec/index.js';
export { specJsonSchema } from '../domain/spec/json-schema.js';
export type { Params } from '../domain/values.js';
export { Home } from '../store/home.js';
export { summarize, type RunSummary } from '../kinds/summary.js';
export { workflowBundle } from './bundle.js';
export type { Target } from './connection.js';
export { ensureService } from './service/control.js';
