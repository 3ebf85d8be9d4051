import { checkKey, trialKey, trialNumber } from '../../domain/jobs/keys.js';
import { formatPythonJson, parsePythonJson } from '../../domain/json.js';
import { roundOf } from '../../domain/lifecycle.js';
import type { Params, ValueMap } from '../../domain/values.js';
import { createInOrder, readMetricRecord, readRecord, readText, recordOnce } from '../../store/files.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';
import { roundPath } from '../../store/units.js';
import type { Trial, TrialResult, TrialValues } from './rules/trial.js';
import { readPage, trialsOnPage, writePage } from './trial-pages.js';

/** A sweep's trials. It remembers finished ones, so keeping up with a long sweep costs only what is new. */
class TrialTable {
  private readonly trials: Trial[] = [];
  private readonly unfinished = new Set<Trial>();
  private eventsSeen = 0;
  private pagesCached = 0;

  constructor(private readonly run: RunFolder) {
    for (let page; (page = readPage(run, this.pagesCached)); this.pagesCached++) this.trials.push(...page);
  }

  /** Every trial as it stands now, in order. */
  read(): readonly Trial[] {
    this.readNew();
    for (const trial of this.unfinished) {
      trial.result = readMetricRecord<TrialResult>(roundPath(this.run, trial.key, 'result', trial.round));
      if (trial.result) this.unfinished.delete(trial);
    }
    this.cacheFullPages();
    return this.trials;
  }

  readNew(): readonly Trial[] {
    const events = this.run.journal.events();
    for (const event of events.slice(this.eventsSeen)) {
      const retried =
        event.type === 'retry' ? event.units.flatMap((key) => this.trials[trialNumber(key) - 1] ?? []) : [];
      for (const trial of retried) this.unfinished.add(Object.assign(trial, { round: roundOf(events, trial.key) }));
    }
    this.eventsSeen = events.length;

    for (let values, key; (values = readValues(this.run, (key = trialKey(this.trials.length + 1))));) {
      const trial = { ...values, key, round: roundOf(events, key) };
      this.trials.push(trial);
      this.unfinished.add(trial);
    }
    return this.trials;
  }

  private cacheFullPages(): void {
    for (; this.trials.length >= (this.pagesCached + 1) * trialsOnPage; this.pagesCached++) {
      const page = this.trials.slice(this.pagesCached * trialsOnPage, (this.pagesCached + 1) * trialsOnPage);
      if (page.some((trial) => this.unfinished.has(trial))) return;
      writePage(this.run, this.pagesCached, page);
    }
  }
}

const tableOf = perRun((run) => new TrialTable(run));

export function readTrials(run: RunFolder): readonly Trial[] {
  return tableOf(run).read();
}

/** Every trial, with no look for new results, which costs a call for each trial that is still in a queue. */
export function readNewTrials(run: RunFolder): readonly Trial[] {
  return tableOf(run).readNew();
}

export function readValues(run: RunFolder, key: string): TrialValues | undefined {
  const text = readText(run.jobPath(key, 'trial.json'));
  if (text === undefined) return undefined;
  const { params, point, repeat, added } = parsePythonJson(text) as ValueMap;
  return { params: params as Params, point: Number(point), repeat: Number(repeat), added: added as string | undefined };
}

/** Records the trials' values in order, up to the first that has some already, and says how many. */
export function recordValues(run: RunFolder, trials: readonly (TrialValues & { key: string })[]): Promise<number> {
  return createInOrder(
    trials.map(({ key, params, point, repeat, added }) => {
      const record = { point: BigInt(point), repeat: BigInt(repeat), ...(added !== undefined && { added }), params };
      return { path: run.jobPath(key, 'trial.json'), text: `${formatPythonJson(record)}\n` };
    }),
  );
}

export async function recordResult(
  run: RunFolder,
  key: string,
  round: number,
  result: TrialResult,
): Promise<TrialResult> {
  const path = roundPath(run, key, 'result', round);
  await recordOnce(path, result);
  return readMetricRecord<TrialResult>(path) as TrialResult;
}

/** The paths that a stage's `for_each` matched, relative to the trial's folder. Item N is the job `STAGE/N`. */
export function readItems(run: RunFolder, stageKey: string): string[] | undefined {
  return readRecord(run.jobPath(stageKey, 'items.json'));
}

export function recordItems(run: RunFolder, stageKey: string, items: string[]): Promise<string[]> {
  return recordOnce(run.jobPath(stageKey, 'items.json'), items);
}

export function addedPointPath(run: RunFolder, key: string): string {
  return run.path('added', `${checkKey(key)}.json`);
}
