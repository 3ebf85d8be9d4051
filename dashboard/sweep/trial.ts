import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { meanNote, rankingOf, rankPoints, type RankedPoint } from '../../kinds/sweep/rules/ranking.js';
import { stageKey } from '../../kinds/sweep/rules/stage-keys.js';
import { trialRows, type TrialRow } from '../../kinds/sweep/rows.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { liveJobs } from '../../store/live-jobs.js';
import { formatDuration, formatNumber, outOf } from '../format.js';
import type { Content } from '../html.js';
import type { Unit } from '../kind.js';
import { figures, type Figure } from '../parts/blocks.js';
import { trialActions } from '../parts/controls.js';
import { ownCurvesPanel } from '../parts/curves.js';
import { metricsPanel, valuesPanel } from '../parts/job-facts.js';
import { reproducePanel } from '../parts/reproduce.js';
import type { Site } from '../site.js';
import { timeOf } from './figures.js';
import { reportingJobs, withProgress } from './progress.js';

type Ranked = readonly RankedPoint[];

export function trialUnits(run: SweepRun): (key: string) => Unit | undefined {
  const [rows, ranking, { stages }] = [trialRows(run, liveJobs(run)), rankingOf(run.spec), run.spec];
  const ranked = ranking ? rankPoints(readTrials(run), ranking) : [];
  return (key) => {
    const row = rows.find(({ trial }) => trial === key);
    if (row === undefined) return undefined;
    const jobs = stages.flatMap((stage) => run.jobKeys(stageKey(key, stage)));
    const actions = trialActions(run.journal.controls().phase, row.state);
    return { ...row, jobs, actions, panels: (site) => trialPanels(run, row, ranked, site) };
  };
}

async function trialPanels(run: SweepRun, recorded: TrialRow, ranked: Ranked, site: Site): Promise<Content> {
  const [row = recorded] = await withProgress(run, [recorded], site);
  const { trial, state, params, seed, metrics } = row;
  const { stages } = run.spec;
  const fanOut = stages.findIndex(({ forEach }) => forEach !== undefined);
  const beforeFanOut = (fanOut < 0 ? stages : stages.slice(0, fanOut)).map((stage) => stageKey(trial, stage));
  return [
    figures([...scoreFigures(run, row), ...(run.spec.metric ? [placeFigure(row, ranked)] : []), timeFigure(row)]),
    valuesPanel(params, { span: 6, note: seed !== undefined && `Seed ${seed}` }),
    metricsPanel(metrics, { span: 6 }),
    await ownCurvesPanel(run, { key: trial, state }, site, reportingJobs(run, trial)),
    await reproducePanel(run, beforeFanOut, site),
  ];
}

function scoreFigures({ spec: { metric, metrics = [] } }: SweepRun, row: TrialRow): Figure[] {
  if (metric === undefined) return [];
  const { state, value, values = {}, step, diverged } = row;
  const how = `Its ${metric.summary} ${metric.name}${step === null ? '' : `, at step ${formatNumber(step)}`}`;
  const score = {
    label: state === 'running' ? 'Score so far' : 'Score',
    value: value === null ? '–' : formatNumber(value, 8),
    detail: value === null ? `It has no ${metric.name}` : `${how}${diverged ? '. It diverged' : ''}`,
  };
  const other = ({ name }: { name: string }): Figure => ({
    label: name,
    value: values[name] === undefined ? '–' : formatNumber(values[name], 8),
  });
  return [score, ...metrics.slice(1).map(other)];
}

function placeFigure({ trial, feasible }: TrialRow, ranked: Ranked): Figure {
  const place = ranked.findIndex(({ trials }) => trials.some(({ key }) => key === trial));
  const { score, isBest } = ranked[place] ?? {};
  const whyNone = feasible === false ? 'It breaks a constraint' : 'Only trials that complete with a score are ranked';
  if (score === undefined) return { label: 'Place', value: '–', detail: whyNone };
  const isTradeOff = Object.keys(score.values ?? {}).length > 1;
  return {
    label: 'Place',
    value: !isTradeOff ? outOf(place + 1, ranked.length) : isBest ? 'On the front' : 'Dominated',
    detail: score.n && `By ${formatNumber(score.value)}${meanNote(score)}`,
  };
}

function timeFigure(row: TrialRow): Figure {
  const ms = timeOf(row);
  return {
    label: 'Time',
    value: ms === undefined ? '–' : formatDuration(ms),
    detail: 'In its attempts, without waits',
  };
}
