import { CancellationScope, condition, defineSignal, setHandler, uuid4, workflowInfo } from '@temporalio/workflow';
import { hasEnded, nextPhase, requestTypes, type Controls, type Phase, type Request } from '../../domain/lifecycle.js';
import type { Activities } from './activities.js';
import { signalDescriptions } from './describe.js';

export type SignalCounts = Partial<Record<Request['type'], number>>;

/** The run's controls as the workflow last heard them, and the signals that its folder has yet to record. */
export class Steering {
  controls: Controls = { phase: 'running', revision: 0, plan: 0 };
  refusal?: string;
  onNews?: () => void;
  readonly requests: Request[] = [];

  /** How many signals of each type the workflow has had, in this execution and those before it. */
  readonly signals: SignalCounts;

  constructor(carriedOver?: unknown, signals?: SignalCounts) {
    this.signals = Object.fromEntries(requestTypes.map((type) => [type, Number(signals?.[type]) || 0]));
    for (const request of Array.isArray(carriedOver) ? (carriedOver as (Request | undefined)[]) : [])
      if (request && requestTypes.includes(request.type)) this.ask(request.type, request.argument, request.id);
  }

  /** Takes in signals, and Temporal's own cancellation as one more. */
  listen(): void {
    CancellationScope.current().cancelRequested.catch(() => this.ask('cancel'));
    for (const type of requestTypes) {
      setHandler(
        defineSignal<[argument?: unknown]>(type),
        (argument) => this.ask(type, argument, this.nextKey(type, argument)),
        {
          description: signalDescriptions[type],
        },
      );
    }
  }

  /** A reset delivers the signals again, each type's in their order, so each gets the key that it had and counts once. */
  private nextKey(type: Request['type'], argument: unknown): string {
    this.signals[type] = (this.signals[type] ?? 0) + 1;
    return [workflowInfo().firstExecutionRunId, type, this.signals[type], asShortText(argument)].join(' ');
  }

  get isOver(): boolean {
    return hasEnded(this.controls.phase);
  }

  /** Whether a cancel has been recorded, or is about to be. */
  get isCancelling(): boolean {
    return this.controls.phase === 'cancelling' || this.requests.some(({ type }) => type === 'cancel');
  }

  /** The phase that the run will be in once the signals so far are recorded. */
  get expectedPhase(): Phase {
    const follow = (phase: Phase, { type }: Request): Phase =>
      (type === 'pause' || type === 'resume' || type === 'stop' ? nextPhase(phase, { type }) : undefined) ?? phase;
    return this.requests.reduce(follow, this.controls.phase);
  }

  /** Anyone may send a signal or an input, with anything in it. All that any request needs is a number or a key. */
  ask(type: Request['type'], argument?: unknown, id: unknown = uuid4()): void {
    this.requests.push({ type, argument: asShortText(argument), id: asShortText(id) });
  }

  /** Answers of several activities may cross, so older news is ignored. */
  learn({ controls, refusal }: { controls: Controls; refusal?: string }): void {
    if (controls.revision >= this.controls.revision) this.controls = controls;
    this.refusal = refusal ?? this.refusal;
    this.onNews?.();
  }

  /** Hands the waiting requests to `record`, and drops them only once it has answered. */
  async record<Answer extends { controls: Controls }>(
    record: (requests: Request[]) => Promise<Answer>,
  ): Promise<Answer> {
    const requests = this.requests.slice(0, 1000);
    const answer = await record(requests);
    this.requests.splice(0, requests.length);
    this.learn(answer);
    return answer;
  }

  async catchUp(activities: Activities): Promise<void> {
    if (this.requests.length > 0) await this.record((requests) => activities.recordRequests({ requests }));
  }

  async serve(activities: Activities): Promise<never> {
    for (;;) {
      await condition(() => this.requests.length > 0);
      await this.catchUp(activities);
    }
  }
}

function asShortText(value: unknown): string | undefined {
  return (typeof value === 'string' ? value : JSON.stringify(value ?? undefined))?.slice(0, 250);
}
