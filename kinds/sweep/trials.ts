import { checkKey, trialKey, trialNumber } from '../../domain/jobs/keys.js';
import { hasEnded, roundOf } from '../../domain/lifecycle.js';
import { describeDamage, readOrStandIn, recordAnew } from '../../store/damage.js';
import { exists, readMetricRecord, recordOnce } from '../../store/files.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';
import { resultPath } from '../../store/scoring.js';
import type { Trial, TrialResult } from './rules/trial.js';
import { readPage, trialsOnPage, writePage } from './trial-pages.js';
import { lastTrialNumber, listedValues, readOwnValues } from './values.js';

/** A sweep's trials. It remembers finished ones, so keeping up with a long sweep costs only what is new. */
class TrialTable {
  private readonly trials: Trial[] = [];
  private readonly unfinished = new Set<Trial>();
  private eventsSeen = 0;
  private pagesCached = 0;
  private last?: number;
  private listed?: ReturnType<typeof listedValues>;

  constructor(private readonly run: RunFolder) {
    for (let page; (page = readPage(run, this.pagesCached)); this.pagesCached++) this.trials.push(...page);
  }

  /** Every trial as it stands now, in order. */
  read(): readonly Trial[] {
    const { run } = this;
    const isOver = hasEnded(run.journal.controls().phase);
    this.readNew();
    for (const trial of this.unfinished) {
      const { key, round, damage, isUnknown } = trial;
      const hasRun = (): boolean => run.jobKeys(key).length > 0;
      const isLost = damage !== undefined && (isUnknown || (!wasRetriedSinceEnd(run, trial) && !hasRun()));
      trial.result = readResult(run, key, round) ?? (isLost ? lostResult(damage) : undefined);
      if (trial.result) this.unfinished.delete(trial);
      // A sweep that goes on works such a result out again, from the jobs' records.
      else if (isOver && hasRun() && hasEnded(run.journal.controls().phase))
        trial.result = lostResult(describeDamage(resultPath(run, key, round), 'missing'));
    }
    this.cacheFullPages();
    return this.trials;
  }

  readNew(): readonly Trial[] {
    const events = this.run.journal.events();
    for (const event of events.slice(this.eventsSeen)) {
      const retried = 'units' in event ? event.units.flatMap((key) => this.trials[trialNumber(key) - 1] ?? []) : [];
      for (const trial of retried) this.unfinished.add(Object.assign(trial, { round: roundOf(events, trial.key) }));
    }
    this.eventsSeen = events.length;

    const keyOfNext = (): string => trialKey(this.trials.length + 1);
    for (let key = keyOfNext(); ; key = keyOfNext()) {
      const values = readOwnValues(this.run, key) ?? this.recover(key);
      if (values === undefined) return this.trials;
      const trial = { ...values, key, round: roundOf(events, key) };
      this.trials.push(trial);
      this.unfinished.add(trial);
    }
  }

  /** What is known of a trial that was made, but whose own record cannot be read. */
  private recover(key: string): Omit<Trial, 'key' | 'round'> | undefined {
    const [{ run }, previous] = [this, this.trials.at(-1)];
    const path = run.jobPath(key, 'trial.json');
    this.last ??= lastTrialNumber(run, this.trials.length);
    const isThere = exists(path);
    if (!isThere && trialNumber(key) > this.last) return undefined;
    // It may have been written since the first look.
    const own = readOwnValues(run, key);
    if (own) return own;

    const damage = describeDamage(path, isThere ? 'damaged' : 'missing');
    const listed = (this.listed ??= listedValues(run)).get(key)?.();
    if (listed) return { ...listed, damage };
    const isRepeat = previous !== undefined && previous.repeat + 1 < run.as('sweep').spec.repeats;
    const { params = {}, point = 0, repeat = 0 } = previous ?? {};
    const place = isRepeat ? { params, point, repeat: repeat + 1 } : { params: {}, point: point + 1, repeat: 0 };
    return { ...place, damage, isUnknown: true };
  }

  private cacheFullPages(): void {
    for (; this.trials.length >= (this.pagesCached + 1) * trialsOnPage; this.pagesCached++) {
      const page = this.trials.slice(this.pagesCached * trialsOnPage, (this.pagesCached + 1) * trialsOnPage);
      if (page.some((trial) => this.unfinished.has(trial) || trial.result?.isLost)) return;
      writePage(this.run, this.pagesCached, page);
    }
  }
}

function wasRetriedSinceEnd({ journal }: RunFolder, { key, round }: Trial): boolean {
  const events = journal.events();
  return roundOf(events.slice(0, events.findLastIndex(({ type }) => type === 'end') + 1), key) < round;
}

const tableOf = perRun((run) => new TrialTable(run));

export function readTrials(run: RunFolder): readonly Trial[] {
  return tableOf(run).read();
}

/** Every trial, with no look for new results, which costs a call for each trial that is still in a queue. */
export function readNewTrials(run: RunFolder): readonly Trial[] {
  return tableOf(run).readNew();
}

function readResult(run: RunFolder, key: string, round: number): TrialResult | undefined {
  return readOrStandIn<TrialResult>(resultPath(run, key, round), 'state', lostResult, readMetricRecord);
}

function lostResult(reason: string): TrialResult {
  return { state: 'failed', reason, warnings: [`${reason}.`], isLost: true, blameless: true, metrics: {}, endedAt: 0 };
}

export async function recordResult(
  run: RunFolder,
  key: string,
  round: number,
  result: TrialResult,
): Promise<TrialResult> {
  await recordAnew(resultPath(run, key, round), result);
  return readResult(run, key, round) as TrialResult;
}

/** The paths that a stage's `for_each` matched, relative to the trial's folder. Item N is the job `STAGE/N`. */
export function readItems(run: RunFolder, stageKey: string): string[] | undefined {
  return readOrStandIn<string[]>(itemsPath(run, stageKey), 'length', () => []);
}

export function recordItems(run: RunFolder, stageKey: string, items: string[]): Promise<string[]> {
  return recordOnce(itemsPath(run, stageKey), items);
}

export function itemsPath(run: RunFolder, stageKey: string): string {
  return run.jobPath(stageKey, 'items.json');
}

export function addedPointPath(run: RunFolder, key: string): string {
  return run.path('added', `${checkKey(key)}.json`);
}
