import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../domain/errors.js';
import { labelled } from '../../domain/format.js';
import { formatPythonJson } from '../../domain/json.js';
import type { Step } from '../../domain/spec/campaign.js';
import { readDocument } from '../../domain/spec/document.js';
import { resolveSpec } from '../../domain/spec/index.js';
import type { StandIns } from '../../domain/spec/inputs.js';
import { differences } from '../../domain/spec/overrides.js';
import { inOrder, stepsBefore } from '../../domain/spec/step-order.js';
import { overridesOf } from '../../domain/spec/step-specs.js';
import { isMap, type ValueMap } from '../../domain/values.js';
import { realPath } from '../../store/code/project.js';
import { draftRun } from '../../store/create-run.js';
import { decodeText } from '../../store/encoding.js';
import { unlessAbsent } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { filesBeside, type SpecFile } from '../../store/spec-file.js';
import type { PartDraft } from '../kind.js';
import type { CampaignRun } from './decisions.js';
import { folderOf, runNameOf } from './steps.js';

/** The step's spec as the campaign has frozen it, with these inputs. */
export function specOf(campaign: CampaignRun, step: Step, inputs: ValueMap, standIns?: StandIns): SpecFile {
  const { document, follows } = step;
  const path = pathOf(campaign, step);
  const overrides = overridesOf(step, inputs, follows && runNameOf(campaign, follows));
  const written = { source: path, document, locate: <T>(problem: T): T => problem };
  const resolved = resolveSpec(written, overrides, filesBeside(path), standIns);
  const bytes = savedBytes(path, document) ?? Buffer.from(`${formatPythonJson(document)}\n`);
  return { ...resolved, path, bytes, overrides, sources: [campaign.path('run.json')] };
}

function pathOf({ specDir, record }: CampaignRun, { file }: Step): string {
  if (file === undefined) return record.specPath;
  const path = resolve(specDir, file);
  return join(realPath(dirname(path)) ?? dirname(path), basename(path));
}

/** The file itself, if it still says what was frozen. It has the user's comments, and the digest that a lock has. */
function savedBytes(path: string, document: ValueMap): Buffer | undefined {
  const bytes = unlessAbsent(() => readFileSync(path));
  try {
    const saved = bytes && readDocument(decodeText(bytes), path).value;
    return isMap(saved) && differences(saved, document).length === 0 ? bytes : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function draftOf(campaign: CampaignRun, step: Step, file: SpecFile, environment?: NodeJS.ProcessEnv): RunFolder {
  const { specDir, record } = campaign;
  const options = { dir: folderOf(campaign, step.name), typedIn: specDir, rehash: record.rehash, environment };
  return draftRun(file, runNameOf(campaign, step.name), options);
}

export function draftSteps(campaign: CampaignRun): PartDraft[] {
  return inOrder(campaign.spec.steps).map((step) => {
    const { name, needs, follows, inputs, condition, needsApproval } = step;
    const file = specOf(campaign, step, {}, inputs);
    const taken = Object.entries(inputs).map(([input, result]) => `${input} from ${result}`);
    return {
      name,
      file,
      draft: draftOf(campaign, step, file),
      followsPart: follows !== undefined,
      isFirst: stepsBefore(step).length === 0,
      facts: { after: needs, follows, inputs, if: condition, approve: needsApproval },
      lines: [
        ...labelled('after', needs.length > 0 ? [needs.join(', ')] : []),
        ...labelled('follows', follows === undefined ? [] : [follows]),
        ...labelled('if', condition === undefined ? [] : [condition]),
        ...labelled('inputs', taken),
        ...labelled('approval', needsApproval ? [`longhaul approve ${campaign.name} ${name}`] : []),
      ],
    };
  });
}
