import { formatPythonJson } from '../json.js';
import { floatRepr } from '../python.js';
import { isMap, type Value, type ValueMap } from '../values.js';
import type { Step } from './campaign.js';
import { readDocument } from './document.js';
import type { KeyPath, Problem } from './problems.js';
import type { ReadFile } from './sbatch.js';

const deepestCampaign = 4;

export function kindOf(document: ValueMap): string {
  const kind = document.kind ?? 'sweep';
  return typeof kind === 'string' ? kind.toLowerCase() : '';
}

/** A path that the spec in `file` gives, as seen from where `file` is given. */
export function beside(file: string | undefined, path: string): string {
  return path.startsWith('/') || file === undefined ? path : file.slice(0, file.lastIndexOf('/') + 1) + path;
}

export function readingBeside(file: string | undefined, read: ReadFile): ReadFile {
  return (path, what) => read(beside(file, path), what);
}

/** Puts each spec that a campaign names by its path into the campaign's own document, to be frozen with it. */
export function includeSteps(document: ValueMap, source: string, read: ReadFile, depth = 1): Problem[] {
  if (kindOf(document) !== 'campaign' || !Array.isArray(document.steps)) return [];
  if (depth > deepestCampaign)
    return [{ path: [], message: `nests campaigns more than ${deepestCampaign} deep. See whether one names itself.` }];
  return document.steps.flatMap((step, index): Problem[] => {
    if (!isMap(step)) return [];
    const path: KeyPath = ['steps', index, 'spec'];
    if (typeof step.spec === 'string') {
      const text = read(step.spec, 'spec');
      const spec = text === undefined ? undefined : readDocument(text, beside(source, step.spec)).value;
      if (!isMap(spec)) {
        const fault = text === undefined ? 'is not a file' : 'holds no "key: value" lines';
        return [{ path, message: `names ${step.spec}, which ${fault}. Give a spec's path from this one's folder.` }];
      }
      Object.assign(step, { file: step.spec, spec });
    }
    const file = typeof step.file === 'string' ? step.file : undefined;
    const inner = isMap(step.spec) ? step.spec : {};
    const problems = includeSteps(inner, beside(source, file ?? ''), readingBeside(file, read), depth + 1);
    return problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
  });
}

/** What `--set` would be given to run the step's spec alone: its `set`, its inputs, and the run that it follows. */
export function overridesOf({ set }: Step, inputs: ValueMap = {}, followed?: string): string[] {
  const entries: [string, Value][] = [
    ...spread(set),
    ...Object.entries(inputs).map(([name, value]): [string, Value] => [`inputs.${name}`, value]),
    ...(followed === undefined ? [] : [['follows', followed] as [string, Value]]),
  ];
  return entries.map(([key, value]) => `${key}=${formatPythonJson(value, yamlFloat)}`);
}

/** A map is merged into the spec's. One under a dotted key takes the place of what is there, as with `--set`. */
function spread(set: ValueMap, prefix = ''): [string, Value][] {
  return Object.entries(set).flatMap(([key, value]): [string, Value][] =>
    isMap(value) && !key.includes('.') ? spread(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

function yamlFloat(value: number): string {
  return floatRepr(value).replace(/inf|nan/, '.$&');
}
