import type { Activities } from '../activities/index.js';
import { hasEnded, type Controls, type Request } from '../domain/lifecycle.js';
import type { Tally } from '../domain/sweep/tally.js';
import { describeCounts, plural } from '../domain/text.js';

/** What Temporal's UI shows beside each signal. */
export const signalDescriptions: Record<Request['type'], string> = {
  pause: 'Start nothing new',
  resume: 'Go on after a pause',
  stop: 'Let running jobs finish, then end',
  cancel: 'Kill running jobs, and end',
  retry: 'Run what failed again. Input: a trial, or nothing for all',
  extend: 'Add trials to a sweep. Input: how many',
  setConcurrency: 'Change how many run at once. Input: the number',
  addTrial: 'Take up a trial that "longhaul add" has recorded',
  cancelTrial: 'Kill one trial. Input: the trial',
  refresh: "Read the run's folder again",
};

/** The Markdown of a workflow's current details. A reason may quote the user, so it goes in a code block. */
export function describeRun({ phase, reason }: Controls, activity: string): string {
  const state = phase !== 'running' && `**${phase[0]?.toUpperCase()}${phase.slice(1)}**`;
  const news = hasEnded(phase) ? `Last report: ${activity}` : activity;
  return [state, reason?.replace(/^/gm, '    '), news].filter(Boolean).join('\n\n');
}

export function describeTally({ counts, best }: Tally, running: number, cap: number, metric = ''): string {
  const states = describeCounts({ running, ...counts }) || 'none yet';
  const progress = `${Number.isFinite(cap) ? `Of ${plural(cap, 'trial')}` : 'Trials'}: ${states}.`;
  // The name is the user's text, and stays text in a code span.
  const name = metric.replace(/[`\s]+/g, ' ');
  return best ? `${progress} The best \`${name}\` is ${best.value}, in ${best.trial}.` : progress;
}

type Input = Parameters<Activities[keyof Activities]>[0];

const mostSubjects = 3;

/** A step's summary, with the trials or jobs that it is about. */
export function describeStep(summary: string, input: Input): string {
  const keys = subjectsOf(input);
  const more = keys.length > mostSubjects ? ` and ${keys.length - mostSubjects} more` : '';
  // The server refuses a summary of more than 400 bytes.
  return keys.length === 0 ? summary : `${summary}: ${keys.slice(0, mostSubjects).join(', ').slice(0, 200)}${more}`;
}

function subjectsOf(input: Input): readonly string[] {
  if ('attempts' in input) return input.attempts.map(({ key }) => key);
  if ('trials' in input) return input.trials.map(({ key }) => key);
  if ('pairs' in input) return input.pairs;
  if ('keys' in input) return input.keys;
  return 'stages' in input ? input.stages : [];
}
