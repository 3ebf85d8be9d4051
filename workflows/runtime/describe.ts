import { hasEnded, type Controls, type Request } from '../../domain/lifecycle.js';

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
  approve: "Let a campaign's step start. Input: the step",
  refresh: "Read the run's folder again",
};

/** The Markdown of a workflow's current details. A reason may quote the user, so it goes in a code block. */
export function describeRun({ phase, reason }: Controls, activity: string): string {
  const state = phase !== 'running' && `**${phase[0]?.toUpperCase()}${phase.slice(1)}**`;
  const news = hasEnded(phase) ? `Last report: ${activity}` : activity;
  return [state, reason?.replace(/^/gm, '    '), news].filter(Boolean).join('\n\n');
}

const mostSubjects = 3;
const bookkeeping = ['seen', 'requests'];

/** An activity's summary, with the trials or jobs that it is about. */
export function describeActivity(summary: string, input: object): string {
  const keys = subjectsOf(input);
  const more = keys.length > mostSubjects ? ` and ${keys.length - mostSubjects} more` : '';
  // The server refuses a summary of more than 400 bytes.
  return keys.length === 0 ? summary : `${summary}: ${keys.slice(0, mostSubjects).join(', ').slice(0, 200)}${more}`;
}

function subjectsOf(input: object): readonly string[] {
  const [, list = []] =
    Object.entries(input).find(([name, value]) => Array.isArray(value) && !bookkeeping.includes(name)) ?? [];
  return (list as (string | { key: string })[]).map((item) => (typeof item === 'string' ? item : item.key));
}
