import type { Amendment, Conclusion, Phase, Request, RunEvent, RunState } from '../domain/lifecycle.js';
import type { Scoring } from '../domain/metrics/stats.js';
import type { Notice } from '../domain/notices.js';
import type { Spec } from '../domain/spec/index.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { Difference } from '../domain/spec/overrides.js';
import type { Usage } from '../domain/usage.js';
import type { Params } from '../domain/values.js';
import type { AttemptFiles } from '../store/attempt.js';
import type { Fact } from '../store/files.js';
import type { Home } from '../store/home.js';
import type { LiveJob } from '../store/live-jobs.js';
import type { ReceiptFacts } from '../store/receipt.js';
import type { Edit } from '../store/revise.js';
import type { RunFolder } from '../store/run-folder.js';
import type { SpecFile } from '../store/spec-file.js';
import type { Timetable } from '../store/timetable.js';
import type { BudgetSummary } from './budget.js';
import type { JobPlan } from './job-plan.js';
import type { Table } from './table.js';

/** What launching and watching need to know of a run's jobs. */
export interface JobPlanner<S extends Spec = Spec> {
  /** Throws unless the key is one of this run's jobs. */
  settingsOf(run: RunFolder<S>, key: string): JobSettings;
  planJob(run: RunFolder<S>, key: string): JobPlan | Promise<JobPlan>;
  /** Is called every second or so while jobs are live, and may order some of them stopped. */
  watch?(run: RunFolder<S>, live: readonly AttemptFiles[]): Promise<void>;
  /** A local job `waits` for its share of the host's cores, or is `exempt`. Without this, it starts at once and counts. */
  sharing?(run: RunFolder<S>, key: string): 'waits' | 'exempt';
  /** A run of many jobs waits for a changed file to be restored, rather than fail each job in turn. */
  pausesOnMismatch?: boolean;
}

/** All that sets one kind of run apart, but for its spec, its procedure and its pages. */
export interface KindHandler<S extends Spec = Spec, Summary = object> extends JobPlanner<S> {
  workflowType: string;
  /** Where the run stands, in keys and small numbers, for its workflow to go on from. */
  position(run: RunFolder<S>): unknown;
  /** The first jobs, for a dry run. Nothing is written. */
  preview(run: RunFolder<S>, most: number): Preview | Promise<Preview>;
  /** The files in which the run keeps what it takes from elsewhere. Only what it lacks is read, and nothing is written. */
  takeIn?(run: RunFolder<S>, home: Home): Promise<Fact[]>;
  /** Completes the run's records once its last job has gone, and says what to record as its end. */
  close?(run: RunFolder<S>, conclusion: Conclusion): Promise<EndRecord>;

  /** What `status --json` adds to what every run has. */
  summarize(run: RunFolder<S>, jobs: readonly LiveJob[], glance: Glance): Summary;
  describe(summary: CommonSummary & Summary): Description;
  export(run: RunFolder<S>): Table | Promise<Table>;
  /** Its trials or models that have a score, best first. Throws if it has nothing to rank them by. */
  best?(run: RunFolder<S>, ranking?: RankBy): Winner[];
  /** Whether the trial or the like that `key` belongs to has its result. */
  hasResult?(run: RunFolder<S>, key: string): boolean;
  /** What the receipt holds beside its jobs. `endedAt` is when the last of them ended. */
  receiptFacts?(run: RunFolder<S>, endedAt: number): ReceiptFacts;
  /** What `notify` is to hear of, in order, beside the run's ends and pauses. */
  notices?(run: RunFolder<S>): Notice[];
  /** For a kind that is made of other runs. */
  parts?: Parts<S>;

  /** What follows if `after`, which is not yet in force, takes the place of `before`. Throws if it may not. */
  amend?(
    before: RunFolder<S>,
    after: RunFolder<S>,
    event: Amendment,
    rehearse: RehearsePart,
  ): Consequences | Promise<Consequences>;
  /** The finished units whose outputs `clean` removes, if it keeps those of the best few. */
  dispensable?(run: RunFolder<S>, keepBest: number, ranking: RankBy): string[];

  /** What `retry` runs again. `only` is what the user typed to pick one unit, if the kind `retriesOne`, even a completed one if `again`. */
  retry(run: RunFolder<S>, only?: string, again?: boolean): Retry;
  retriesOne?: boolean;
  /** The requests that it takes beside those that every run does. */
  requests?: { [Type in OwnRequest]?: RequestReader<S> };
  /** A kind that looks for new work after its end can be put on a Schedule. */
  newWork?: NewWork<S>;
}

export interface Parts<S extends Spec> {
  /** Those that have started, by the names that they have within the run. */
  started(run: RunFolder<S>): Map<string, RunFolder>;
  /** The one that the user names. Throws if there is none, or if it has not started. */
  get(run: RunFolder<S>, name: string): RunFolder;
  /** All of them as they would start, in order, with stand-ins for what only an earlier one can tell. */
  drafts(run: RunFolder<S>): Promise<PartDraft[]>;
  /** The trials of that part whose results another has taken. */
  passedOn(run: RunFolder<S>, name: string): string[];
  /** Whether all that was asked of the run has reached them. */
  areTold(run: RunFolder<S>): boolean;
  /** Where the run's receipt differs from its records on what they passed each other. */
  checkChain(run: RunFolder<S>): string[];
}

export interface PartDraft {
  name: string;
  draft: RunFolder;
  file: SpecFile;
  /** It follows another part, which has yet to start. */
  followsPart: boolean;
  /** No other runs before it, so all that it needs must be there now. */
  isFirst: boolean;
  /** What it waits for and takes, for a dry run: as data, and as labelled lines. */
  facts: object;
  lines: Description['details'];
}

/** What an amendment of a run changes in one of its parts. */
export interface PartChange {
  whole: NonNullable<Edit['whole']>;
  code: boolean;
  takesShell: boolean;
}

/** Says what amending the part would do, or throws its refusal. */
export type RehearsePart = (
  name: string,
  part: RunFolder,
  change: PartChange,
) => Promise<{ changes: Difference[]; effects: string[]; goesOn: boolean }>;

export type HandlerOf = (run: RunFolder) => KindHandler;

/** How another run stands. */
export type Glance = (run: RunFolder) => CommonSummary & Description;

export type OwnRequest = Exclude<Request['type'], 'pause' | 'resume' | 'stop' | 'cancel' | 'retry' | 'refresh'>;

/** Gives the event to record, or does what is asked itself. Throws if the request cannot be met. */
export type RequestReader<S extends Spec = Spec> = {
  read(run: RunFolder<S>, argument: string): RunEvent | Promise<undefined>;
}['read'];

interface NewWork<S extends Spec> {
  find(run: RunFolder<S>): Promise<Reopening | undefined>;
  /** `run`, typed again, looks for it too. */
  isSoughtByRun?: boolean;
  /** Why this spec cannot be put on a Schedule, if it cannot. */
  obstacle?(spec: S): string | undefined;
}

export type EndRecord = Omit<Extract<RunEvent, { type: 'end' }>, 'type'>;
export type Reopening = Extract<RunEvent, { type: 'reopen' }>;

export interface Preview {
  jobs: JobPlan[];
  warnings: string[];
  notes?: string[];
  /** Whatever else a user would check before starting, such as the number of trials. */
  facts?: Record<string, unknown>;
  /** The jobs' values are the user's own parameters, and are shown too. */
  showsParams?: boolean;
}

/** What `best` is told on its command line. */
export interface RankBy {
  by?: string;
  goal?: Scoring['goal'];
}

export interface Winner {
  /** A trial's key, or a model's name. */
  trial: string;
  params: Params;
  value: number;
  /** With several metrics: each by name, and whether it is on the Pareto front. */
  values?: Record<string, number>;
  front?: boolean;
  /** Of the report that gave `value`. */
  step: number | null;
  /** The trial's folder, or the model. */
  path: string;
  /** The trial's values, as its command was given them. */
  args?: string[];
  /** How many seeds `value` is the mean of, and their standard deviation. */
  n?: number;
  sd?: number | null;
  /** They are the new seeds of `confirm`. */
  confirmed?: boolean;
  /** The standard error of a rating. */
  se?: number;
  /** What has become of `path`, if it is no longer what was scored. */
  lost?: string;
}

export interface Consequences {
  /** In sentences. */
  effects: string[];
  /** There is more to do, even if the run has ended. */
  goesOn?: boolean;
  /** It is only to record that the run has come out otherwise. */
  needsNoBudget?: boolean;
  /** What was cut short by the very thing that is being mended. */
  retry?: Retry;
  /** Writes what must be there when the amendment takes effect. None of it counts until then. */
  prepare?(): void | Promise<void>;
}

export interface Retry {
  units: string[];
  keys: string[];
  /** Those of the units that begin from nothing, and not from what they have left. */
  afresh?: string[];
  /** A run that was ended early has more to do even if nothing has failed. */
  takesUpEndedRun?: boolean;
}

export interface CommonSummary {
  name: string;
  dir: string;
  state: RunState;
  /** Tells a run that is winding down from one that is in full swing. */
  phase: Phase;
  reason?: string;
  /** The job that failed the run, and the end of its log. */
  failedJob?: { job: string; logTail: string };
  createdAt: string;
  endedAt?: string;
  /** When the run's controller last gave a sign of life. */
  lastSeen?: string;
  controller: 'present' | 'absent';
  trouble?: string;
  /** Present if a Temporal Schedule starts the run. */
  scheduled?: Timetable;
  /** Why the `notify` command failed, if it did the last time. */
  notifyFailure?: string;
  /** How the jobs' reports were read, where the user might think otherwise. */
  warnings: string[];
  /** What Longhaul has decided for the user, and where things are. */
  notes: string[];
  /** In a git checkout, the latest code that the run has taken. */
  code?: { commit: string; dirty: boolean };
  /** Where commands run, if that is a frozen copy of the spec's folder. */
  workDir?: string;
  usage: Usage;
  budget?: BudgetSummary;
  /** Of the spec in force. It starts at 1. */
  revision: number;
  amendments: { revision: number; at?: string; changes: Difference[] }[];
  jobs: LiveJob[];
}

/** How a run reads in a terminal. */
export interface Description {
  /** How far along it is, from 0 to 1, if that can be told. */
  share?: number;
  /** Changes only when something has happened. */
  progress: string;
  secondsLeft?: number;
  best?: string;
  /** A label and its text for each further line of `status`. */
  details: [string, string][];
}
