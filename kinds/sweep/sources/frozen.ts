import { formatJson, formatPythonJson, parsePythonJson } from '../../../domain/json.js';
import type { SourceSpec } from '../../../domain/spec/learn-from.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import type { Params, Value } from '../../../domain/values.js';
import { hashText } from '../../../store/digests/hash.js';
import { readCache, readText, type Fact } from '../../../store/files.js';
import { perRun } from '../../../store/run-folder.js';
import type { SweepRun } from '../plan-trial.js';

/** What a run has taken from one entry of `learn_from`. */
export interface Source {
  report: SourceReport;
  points: SourcePoint[];
}

export interface SourceReport {
  from: string;
  unit: 'row' | 'trial';
  /** `sameAs` names the sweep's metric, if the goal was taken from that. */
  metric: { name: string; goal: Metric['goal']; sameAs?: string };
  rows: number;
  /** How many have a result to learn from. */
  used: number;
  unused: Remark[];
  /** On rows that are used. */
  caveats: Remark[];
  /** The sweep's parameters that it does not have. */
  lacks: string[];
}

export interface Remark {
  reason: string;
  count: number;
  /** The numbers of the first few rows. */
  first: number[];
}

export interface SourcePoint {
  params: Params;
  state: 'completed' | 'pruned' | 'failed';
  value?: number;
  /** As losses, by the report's goal. Only a run that stops trials early gives them. */
  curve?: number[];
  /** Of the sweep's other `metrics`. */
  values?: Record<string, number>;
}

/** If an amendment corrects the sweep's goal, it corrects the goal that was taken from it too. */
export function goalOf({ metric }: SourceReport, current: Metric | undefined): Metric['goal'] {
  return current !== undefined && current.name === metric.sameAs ? current.goal : metric.goal;
}

/** By the entry alone, so that an amendment reads only the entries that it adds. */
function pathOf(run: SweepRun, { from, metric, goal }: SourceSpec, ending: string): string {
  return run.path('learn-from', `${hashText(JSON.stringify([from, metric, goal])).slice(0, 12)}.${ending}`);
}

/** The sources that have been read, by their reports' paths. A dry run has them nowhere else. */
const known = perRun(() => new Map<string, Source>());

export function remember(run: SweepRun, entry: SourceSpec, source: Source): void {
  known(run).set(pathOf(run, entry, 'json'), source);
}

/** Its report comes last, and marks it as frozen. */
export function filesOf(run: SweepRun, entry: SourceSpec, { report, points }: Source): Fact[] {
  const lines = points.map((point) => `${formatPythonJson(point as unknown as Value)}\n`);
  return [
    { path: pathOf(run, entry, 'jsonl'), text: lines.join('') },
    { path: pathOf(run, entry, 'json'), text: `${formatJson(report, 2)}\n` },
  ];
}

export function reportOf(run: SweepRun, entry: SourceSpec): SourceReport | undefined {
  const path = pathOf(run, entry, 'json');
  return known(run).get(path)?.report ?? readCache<SourceReport>(path);
}

/** Undefined if its copy is missing or damaged. That costs the search a hint, and nothing else. */
export function sourceOf(run: SweepRun, entry: SourceSpec): Source | undefined {
  const path = pathOf(run, entry, 'json');
  if (known(run).has(path)) return known(run).get(path);
  const [report, text] = [reportOf(run, entry), readText(pathOf(run, entry, 'jsonl'))];
  if (report === undefined || text === undefined) return undefined;
  try {
    const points = parsePythonJson(`[${text.trim().split('\n').join()}]`) as unknown as SourcePoint[];
    return known(run).set(path, { report, points }).get(path);
  } catch {
    return undefined;
  }
}

/** Until a campaign's step starts, an input that an earlier step will give reads as `<tune.dir>`. */
export function isStandIn({ from }: SourceSpec): boolean {
  return /<[\w.-]+>/.test(from);
}
