import { publicState, type Conclusion, type Phase, type RunState } from '../../../domain/lifecycle.js';
import { inOrder, type Ordered } from '../../../domain/spec/step-order.js';

export type StepState = RunState | 'waiting' | 'skipped';

/** What the folders say of one step. */
export interface StepFacts extends Ordered {
  /** Its run, once it has one. */
  run?: {
    phase: Phase;
    reason?: string;
    /** It completed, or it is a search that the user stopped, to go on with its best so far. */
    hasResult: boolean;
  };
  /** What came of planning it, if that has been done since the steps before it last changed. */
  plan?: { outcome: 'ready' | 'skipped' | 'failed'; reason?: string };
  lacksApproval: boolean;
}

export interface StepCourse {
  name: string;
  state: StepState;
  /** Why it waits, was skipped, or ended as it did. */
  reason?: string;
  /** The steps that need it may start. */
  isFinished?: boolean;
  /** It has its result, but the step that it follows is still under way, or did not finish. */
  followed?: 'goes on' | 'fell short';
  /** It is to be planned and started. */
  isDue?: boolean;
  awaitsApproval?: boolean;
  /** It would start, but for the campaign's phase. */
  isHeld?: boolean;
}

/** Where each step stands in a campaign that is in `phase`, in the order given. */
export function courseOf(steps: readonly StepFacts[], phase: Phase): StepCourse[] {
  const course = new Map<string, StepCourse>();
  const of = (name: string): StepCourse => course.get(name) as StepCourse;
  for (const step of inOrder(steps)) {
    const followed = step.follows === undefined ? undefined : of(step.follows);
    const found = step.run ? started(step.run, followed) : unstarted(step, step.needs.map(of), followed, phase);
    course.set(step.name, { name: step.name, ...found });
  }
  return steps.map(({ name }) => of(name));
}

type Standing = Omit<StepCourse, 'name'>;

/** A follower's best is not the last word while the step that it follows has more to write. */
function started({ phase, reason, hasResult }: NonNullable<StepFacts['run']>, followed?: StepCourse): Standing {
  const state = publicState(phase);
  if (!hasResult || followed === undefined || followed.isFinished) return { state, reason, isFinished: hasResult };
  return { state, reason, followed: mayYetFinish(followed) ? 'goes on' : 'fell short' };
}

function unstarted(step: StepFacts, needed: StepCourse[], followed: StepCourse | undefined, phase: Phase): Standing {
  const lost = [...needed, ...(followed ? [followed] : [])].find((other) => !other.isFinished && !mayYetFinish(other));
  if (lost) return { state: 'skipped', reason: describeLoss(lost) };
  const awaited = [
    ...needed.filter((other) => !other.isFinished),
    ...(followed?.state === 'waiting' ? [followed] : []),
  ];
  if (awaited.length === 0 && step.plan && step.plan.outcome !== 'ready')
    return { state: step.plan.outcome, reason: step.plan.reason };
  if (phase !== 'running' && phase !== 'paused')
    return { state: 'skipped', reason: 'the campaign went no further', isHeld: true };
  if (awaited.length > 0)
    return { state: 'waiting', reason: `for ${[...new Set(awaited.map(({ name }) => name))].join(', ')}` };
  if (step.plan && step.lacksApproval) return { state: 'waiting', reason: 'for approval', awaitsApproval: true };
  return phase === 'paused'
    ? { state: 'waiting', reason: 'for the campaign to be resumed', isHeld: true }
    : { state: 'waiting', isDue: true };
}

function isUnderWay({ state }: StepCourse): boolean {
  return state === 'waiting' || state === 'running' || state === 'paused';
}

function mayYetFinish(step: StepCourse): boolean {
  return isUnderWay(step) || step.followed === 'goes on';
}

function describeLoss({ name, state, followed }: StepCourse): string {
  if (followed) return `${name} followed a step that did not complete`;
  return state === 'failed' ? `${name} failed` : `${name} was ${state}`;
}

/** How the campaign ends, once no step runs or is going to. */
export function conclusionOf(course: readonly StepCourse[], phase: Phase): Conclusion | undefined {
  if (course.some(isUnderWay)) return undefined;
  if (phase === 'cancelling') return { state: 'cancelled' };
  const failures = course.filter(({ state }) => state === 'failed' || state === 'cancelled');
  const lines = failures.map((step) => `${describeLoss(step)}${step.reason ? `: ${step.reason}` : '.'}`);
  if (failures.length > 0) return { state: 'failed', reason: lines.join('\n') };
  const isCutShort = course.some((step) => step.isHeld || (step.state === 'stopped' && !step.isFinished));
  return { state: isCutShort ? 'stopped' : 'completed' };
}
