import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { formatJson } from '../../domain/json.js';
import { splitResultName } from '../../domain/spec/step-results.js';
import { totalUsage, type Usage } from '../../domain/usage.js';
import { isWithin } from '../../store/code/project.js';
import { hashText } from '../../store/digests/hash.js';
import { unlessAbsent } from '../../store/files.js';
import { readReceipt } from '../../store/receipt.js';
import type { RunFolder } from '../../store/run-folder.js';
import { resultPath } from '../../store/scoring.js';
import { usageOfRun } from '../../store/usage.js';
import type { CampaignRun, Input } from './decisions.js';
import { planOf, startedSteps } from './steps.js';
import { stepRows, type StepRow } from './summary.js';

type Link = Pick<StepRow, 'name' | 'run' | 'kind' | 'state' | 'reason' | 'inputs'> & { id?: string };

/**
 * What chains a campaign's steps: each one's inputs and where they came from. Its `outputs` are the files that were
 * passed on, and the records that hold each step's spec, its receipt, and the values and score of a trial that won.
 */
export function chainOf(campaign: CampaignRun): { usage: Usage; steps: Link[]; outputs: Record<string, string> } {
  const runs = startedSteps(campaign);
  const inputs = inputsOf(campaign);
  const records = [
    ...[...runs.values()].flatMap((run) => [
      run.path('run.json'),
      ...run.journal.amendments.map(({ key }) => run.amendmentPath(key)),
      run.path('receipt.json'),
    ]),
    ...inputs.flatMap(({ from, trial }) => recordsOfTrial(runs.get(splitResultName(from).step), trial)),
  ].flatMap((path) => {
    const bytes = unlessAbsent(() => readFileSync(path));
    return bytes ? [[path, hashText(bytes)] as const] : [];
  });
  const files = [...records, ...inputs.flatMap(({ files = {} }) => Object.entries(files))];
  const fromFolder = (path: string): string => (isWithin(path, campaign.dir) ? relative(campaign.dir, path) : path);
  return {
    usage: usageOf(campaign),
    steps: linksOf(campaign),
    outputs: Object.fromEntries(files.map(([path, digest]) => [fromFolder(path), digest])),
  };
}

export function checkChain(campaign: CampaignRun): string[] {
  const { steps = [] } = (readReceipt(campaign) ?? {}) as { steps?: Link[] };
  return linksOf(campaign).flatMap(({ name, id, inputs }) => {
    const stated = steps.find((link) => link.name === name);
    const [was, is] = [formatJson({ id: stated?.id, inputs: stated?.inputs }), formatJson({ id, inputs })];
    return was === is ? [] : `step ${name} differs: the receipt has ${was}, and the records have ${is}`;
  });
}

export function passedOn(campaign: CampaignRun, step: string): string[] {
  return inputsOf(campaign).flatMap(({ from, trial }) => (splitResultName(from).step === step ? (trial ?? []) : []));
}

function inputsOf(campaign: CampaignRun): Input[] {
  return campaign.spec.steps.flatMap((step) => Object.values(planOf(campaign, step)?.inputs ?? {}));
}

function usageOf(run: RunFolder): Usage {
  if (run.spec.kind !== 'campaign') return usageOfRun(run);
  return totalUsage([...startedSteps(run.as('campaign')).values()].map(usageOf));
}

function linksOf(campaign: CampaignRun): Link[] {
  const runs = startedSteps(campaign);
  return stepRows(campaign).map(({ name, run, kind, state, reason, inputs }) => {
    return { name, run, id: runs.get(name)?.id, kind, state, reason, inputs };
  });
}

function recordsOfTrial(run: RunFolder | undefined, trial: string | undefined): string[] {
  if (run?.spec.kind !== 'sweep' || trial === undefined) return [];
  return [run.jobPath(trial, 'trial.json'), resultPath(run, trial)];
}
