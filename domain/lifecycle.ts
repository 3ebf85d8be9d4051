/** What users see. */
export type RunState = 'running' | 'paused' | EndState;
export type EndState = 'completed' | 'failed' | 'stopped' | 'cancelled';

/** A run that is winding down still shows as running. */
export type Phase = RunState | 'stopping' | 'cancelling';

/** How a run's procedure came out. */
export interface Conclusion {
  state: EndState;
  reason?: string;
  /** The job whose log explains a failure. */
  job?: string;
}

/** Puts another revision of the spec in force. Like a retry, it may give units a new round, and bring new code. */
export interface Amendment {
  type: 'amend';
  revision: number;
  /** Names a file in the run's `amendments`. */
  key: string;
  /** The top-level keys that differ, and `--code` and `--env` if they were given. */
  changed: string[];
  /** It brings new work, for which a run that has ended is opened again. */
  goesOn?: boolean;
  units: string[];
  attempts: string[];
  code?: string;
}

export type RunEvent =
  | { type: 'pause'; reason?: string }
  | { type: 'resume' | 'stop' | 'cancel' }
  /** A run that looks for new work, on each tick of its Schedule, does so again. A zoo has played `games` so far. */
  | { type: 'reopen'; games?: number }
  | { type: 'extend'; trials: number }
  | { type: 'concurrency'; limit: number }
  /** `key` names a file of values in the run folder. */
  | { type: 'add'; key: string }
  /**
   * The units get a new round, and their jobs go on past these attempts. Those that start `afresh` have their outputs set
   * aside first. They run `code`, as do all others if `isForAll`.
   */
  | { type: 'retry'; units: string[]; attempts: string[]; afresh?: string[]; code?: string; isForAll?: boolean }
  /** A campaign's step may start. */
  | { type: 'approve'; step: string }
  | Amendment
  /** Stands for an event whose file is missing or damaged. It is never written. */
  | { type: 'lost'; reason: string }
  /** `trials` is set when a sweep ended short of its cap, and becomes the cap. */
  | ({ type: 'end'; trials?: number } & Conclusion);

type Moves = Partial<Record<RunEvent['type'], Phase>>;

const moreWork = (phase: Phase): Moves => ({ extend: phase, add: phase, retry: phase });
const ended = (phase: Phase): Moves => ({ ...moreWork('running'), concurrency: phase });

const moves: Record<Phase, Moves> = {
  running: {
    ...moreWork('running'),
    approve: 'running',
    concurrency: 'running',
    pause: 'paused',
    stop: 'stopping',
    cancel: 'cancelling',
  },
  paused: {
    ...moreWork('paused'),
    approve: 'paused',
    concurrency: 'paused',
    resume: 'running',
    stop: 'stopping',
    cancel: 'cancelling',
  },
  stopping: { resume: 'running', cancel: 'cancelling' },
  cancelling: {},
  completed: { ...ended('completed'), reopen: 'running' },
  failed: { ...ended('failed'), reopen: 'running' },
  stopped: ended('stopped'),
  cancelled: ended('cancelled'),
};

/** The phase after `event`, or undefined if the event means nothing in this phase. */
export function nextPhase(phase: Phase, event: RunEvent): Phase | undefined {
  if (event.type === 'amend')
    return phase === 'cancelling' ? undefined : hasEnded(phase) && event.goesOn ? 'running' : phase;
  if (event.type !== 'end') return moves[phase][event.type];
  if (hasEnded(phase)) return undefined;
  return phase === 'cancelling' ? 'cancelled' : event.state;
}

export function hasEnded(phase: Phase): phase is EndState {
  return ['completed', 'failed', 'stopped', 'cancelled'].includes(phase);
}

/** It failed, or was stopped or cancelled. */
export function hasEndedEarly(phase: Phase): boolean {
  return hasEnded(phase) && phase !== 'completed';
}

export function publicState(phase: Phase): RunState {
  return phase === 'stopping' || phase === 'cancelling' ? 'running' : phase;
}

/** Where a run's events have brought it. */
export interface Controls {
  phase: Phase;
  reason?: string;
  /** The number of events. */
  revision: number;
  /** The revision at which the work to do last changed. */
  plan: number;
}

export function controlsAfter(events: readonly RunEvent[]): Controls {
  let controls: Controls = { phase: 'running', revision: 0, plan: 0 };
  for (const [index, event] of events.entries()) {
    const phase = nextPhase(controls.phase, event) ?? controls.phase;
    const reason = phase === controls.phase ? controls.reason : 'reason' in event ? event.reason : undefined;
    const changesPlan = !['pause', 'resume', 'stop', 'cancel', 'approve', 'end'].includes(event.type);
    controls = { phase, reason, revision: index + 1, plan: changesPlan ? index + 1 : controls.plan };
  }
  return controls;
}

const namedInRetry = new WeakMap<RunEvent, Set<string>>();

/** How many retries have named this unit or attempt. One may name a whole sweep's, so its lists are searched as a set. */
export function timesRetried(events: readonly RunEvent[], name: string): number {
  return events.filter((event) => {
    if (!('units' in event)) return false;
    if (!namedInRetry.has(event)) namedInRetry.set(event, new Set([...event.units, ...event.attempts]));
    return namedInRetry.get(event)?.has(name);
  }).length;
}

/** A unit's first run is round 1, and each `retry` that names it begins another. */
export function roundOf(events: readonly RunEvent[], unit: string): number {
  return 1 + timesRetried(events, unit);
}

/** Whether the unit's latest round begins from nothing. */
export function startsAfresh(events: readonly RunEvent[], unit: string): boolean {
  const retry = events.findLast((event) => timesRetried([event], unit) > 0);
  return retry?.type === 'retry' && retry.afresh?.includes(unit) === true;
}

/** The id of the code that the last retry or amendment froze for this unit, if one did. */
export function codeInForce(events: readonly RunEvent[], unit: string): string | undefined {
  const freezings = events.flatMap((event) => ('code' in event && event.code !== undefined ? [event] : []));
  return freezings.findLast((event) => event.type === 'amend' || event.isForAll || timesRetried([event], unit) > 0)
    ?.code;
}

export function amends(event: RunEvent, ...keys: string[]): event is Amendment {
  return event.type === 'amend' && event.changed.some((key) => keys.includes(key));
}

/** What the `concurrency` command last set, unless the spec's own has been amended since. */
export function chosenConcurrency(events: readonly RunEvent[]): number | undefined {
  const last = events.findLast((event) => event.type === 'concurrency' || amends(event, 'concurrency'));
  return last?.type === 'concurrency' ? last.limit : undefined;
}

export const requestTypes = [
  'pause',
  'resume',
  'stop',
  'cancel',
  'retry',
  'extend',
  'setConcurrency',
  'addTrial',
  'cancelTrial',
  'approve',
  'refresh',
] as const;

/** What a user asks of a run, by command or by signal. Each is also the name of a signal. */
export interface Request {
  type: (typeof requestTypes)[number];
  /** A count or a key. */
  argument?: string;
  /** For `retry` from the CLI: several trials or models, and whether to run even those that completed. */
  units?: string[];
  again?: boolean;
  /** Lets a request be delivered twice and count once. */
  id?: string;
}
