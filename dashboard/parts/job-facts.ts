import { unitOf } from '../../domain/jobs/keys.js';
import { parsePythonJson } from '../../domain/json.js';
import { lastValues } from '../../domain/metrics/stats.js';
import { pythonStr } from '../../domain/python.js';
import { flatten, isMap, type Params } from '../../domain/values.js';
import { readTail } from '../../store/log-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { latestVerdict } from '../../store/units.js';
import { follow } from '../follow.js';
import { formatNumber } from '../format.js';
import type { Content, Html } from '../html.js';
import type { Site } from '../site.js';
import { facts, panel, type PanelOptions } from './blocks.js';
import { ownCurvesPanel } from './curves.js';

const mostParamsBytes = 64 * 1024;

/** What a job was given and what it has reported. Many jobs have neither, and get no panel for it. */
export async function jobFacts(run: RunFolder, key: string, site: Site): Promise<Content> {
  const [params, metrics] = [paramsOf(run, key), await metricsOf(run, key, site)];
  const [hasParams, hasMetrics] = [params, metrics].map((named) => Object.keys(named).length > 0);
  const span = hasParams && hasMetrics ? 6 : 12;
  return [
    hasParams && valuesPanel(params, { span }),
    hasMetrics && [metricsPanel(metrics, { span }), await jobCurves(run, key, site)],
  ];
}

export function jobCurves(run: RunFolder, key: string, site: Site): Promise<Content> {
  const { outcome = 'running' } = latestVerdict(run, key) ?? {};
  return ownCurvesPanel(run, { key, state: outcome }, site);
}

export function valuesPanel(params: Params, options?: PanelOptions): Html {
  const pairs = flatten(params).map(([name, value]) => [name, pythonStr(value)] as const);
  return panel('Values', facts(pairs, 'The spec has no parameters.'), options);
}

export function metricsPanel(metrics: Record<string, number>, options?: PanelOptions): Html {
  const pairs = Object.entries(metrics).map(([name, value]) => [name, formatNumber(value, 8)] as const);
  return panel('Metrics', facts(pairs, 'None has been reported.'), { note: 'As last reported', ...options });
}

/** From the job's verdict or, while it runs, from its own files. */
export async function metricsOf(run: RunFolder, key: string, site: Site): Promise<Record<string, number>> {
  const verdict = latestVerdict(run, key);
  if (verdict) return lastValues(verdict.metrics);
  const [[progress] = []] = await follow(run, [[key]], site);
  return lastValues(progress?.metrics ?? {});
}

/** The command is handed this file and may have replaced it, so it is read as warily as a log. */
function paramsOf(run: RunFolder, key: string): Params {
  const textIn = (key: string): string | undefined =>
    readTail(run, run.jobPath(key, 'params.json'), mostParamsBytes)?.text;
  try {
    const params = parsePythonJson(textIn(key) ?? textIn(unitOf(key)) ?? '{}');
    return isMap(params) ? params : {};
  } catch {
    return {};
  }
}
