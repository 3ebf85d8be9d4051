import { UserError } from '../domain/errors.js';
import { hasEnded } from '../domain/lifecycle.js';
import { differenceLines } from '../domain/spec/overrides.js';
import { amendRun, type Amended } from '../kinds/amend.js';
import { passOn } from '../kinds/campaign/pass-on.js';
import { checkParts } from '../kinds/check-parts.js';
import { wholeOf } from '../kinds/parts.js';
import { Home } from '../store/home.js';
import type { RunFolder } from '../store/run-folder.js';
import { installedBuild } from '../workers/bundle.js';
import { isServing, readState } from '../workers/service/state.js';
import { answer, say, type JsonOption } from './output.js';
import { checkStart } from './running/check-start.js';
import { takesEffect, withWorkflowTold } from './steer.js';

export interface AmendOptions extends JsonOption {
  set?: string[];
  code?: boolean;
  env?: boolean;
  dryRun?: boolean;
}

export async function amend(name: string, file: string | undefined, options: AmendOptions): Promise<void> {
  const home = new Home();
  const run = home.getRun(name);
  const { set, code, env, dryRun = false } = options;
  if (file === undefined && !set && !code && !env) checkHasOwnFile(home, run);
  const request = {
    file,
    // Only with no other argument is the run's file read again.
    overrides: set ?? (code || env ? [] : undefined),
    code,
    shell: env ? process.env : undefined,
    dryRun,
    typedIn: process.cwd(),
    check: (after: RunFolder) => checkAmended(home, run, after),
  };
  if (!dryRun) checkServiceIsCurrent(home);
  const record = async (): Promise<Amended> => {
    const amended = await amendRun(home, run, request);
    if (!dryRun) await home.register(run, process.env);
    // One that stays ended has no workflow to tell its steps.
    if (!dryRun && run.spec.kind === 'campaign' && hasEnded(run.journal.controls().phase))
      await passOn(home, run.as('campaign'));
    return amended;
  };
  const amended = await (dryRun ? record() : withWorkflowTold(home, run, record));
  if (!dryRun) await takesEffect(run);

  for (const warning of amended.warnings) say(`Warning: ${warning}`);
  answer(options, { name, dryRun, ...amended }, () => textOf(name, amended, options));
}

function checkHasOwnFile(home: Home, run: RunFolder): void {
  const whole = wholeOf(home, run);
  if (whole?.record.specPath === run.record.specPath)
    throw new UserError(
      `The spec of ${run.name} is written in its campaign's. "longhaul amend ${whole.name}" reads that again.`,
    );
}

/** What would keep the new spec from starting, and those of its warnings that are news. */
async function checkAmended(home: Home, before: RunFolder, after: RunFolder): Promise<string[]> {
  const warningsOf = (run: RunFolder): Promise<string[]> => checkStart(home, run, false);
  await checkParts(home, after);
  const known = await warningsOf(before).catch((): string[] => []);
  return (await warningsOf(after)).filter((warning) => !known.includes(warning));
}

/** An older worker would go on by the first spec, or fail on the folder. */
function checkServiceIsCurrent(home: Home): void {
  const service = readState(home);
  if (service && isServing(service) && service.build !== installedBuild())
    throw new UserError(
      'The service runs another version of Longhaul than this. Upgrade it first, with "longhaul up".',
    );
}

function textOf(name: string, { revision, changes, effects }: Amended, { dryRun, code }: AmendOptions): string {
  if (changes.length === 0)
    return `Nothing differs from what ${name} runs${code ? ', in its code either' : ''}, so it stays at revision ${revision}.`;
  return [
    ...changes.flatMap(differenceLines),
    ...effects,
    dryRun ? 'This was a dry run, and changed nothing.' : `${name} is at revision ${revision}.`,
  ].join('\n');
}
