import { formatPythonJson, parsePythonJson } from '../../domain/json.js';
import type { CampaignSpec } from '../../domain/spec/campaign.js';
import type { Value } from '../../domain/values.js';
import { readOrStandIn } from '../../store/damage.js';
import { inFolders, NumberedLog } from '../../store/numbered-log.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';

export type CampaignRun = RunFolder<CampaignSpec>;

/** An input's value, and where it came from. */
export interface Input {
  /** Such as `tune.best.params.lr`. */
  from: string;
  value: Value;
  /** The trial or the model that gave it. */
  trial?: string;
  /** If the value is the path of a model or of outputs: its digest, and those of its files by their paths. */
  sha256?: string;
  files?: Record<string, string>;
}

export interface Plan {
  outcome: 'ready' | 'skipped' | 'failed';
  reason?: string;
  inputs: Record<string, Input>;
  /** What it was made from. Until the step starts, a plan holds only as long as that does. */
  basis: string;
  /** It is ready but for an approval. */
  asks?: boolean;
}

type Decision =
  /** `inputs` is in Python's JSON, which keeps `1.0` a float. */
  | ({ type: 'plan'; step: string; inputs: string } & Omit<Plan, 'inputs'>)
  /** The step has been told of the campaign's events up to this one, which it may have refused. */
  | { type: 'told'; step: string; revision: number; refusal?: string }
  /** Stands for a damaged file. */
  | { type: 'lost' };

class Decisions {
  readonly plans = new Map<string, Plan>();
  readonly told = new Map<string, number>();
  /** Why each step refused the last thing that it was told, if it did. */
  readonly refusals = new Map<string, string | undefined>();
  /** The step of each plan that has waited for an approval, in order. */
  readonly asked: string[] = [];

  apply(decision: Decision): void {
    if (decision.type === 'lost') return;
    if (decision.type === 'told') {
      this.told.set(decision.step, decision.revision);
      return void this.refusals.set(decision.step, decision.refusal);
    }
    const { step, outcome, reason, basis, asks } = decision;
    const inputs = parsePythonJson(decision.inputs) as unknown as Plan['inputs'];
    this.plans.set(step, { outcome, reason, basis, inputs });
    if (asks) this.asked.push(step);
  }
}

const logOf = perRun((run: CampaignRun) => {
  const { pathOf } = inFolders(run.dir, 'decisions');
  // A step that has started has its inputs in its own record, and one that has not is planned again.
  const read = (number: number): Decision | undefined =>
    readOrStandIn<Decision>(pathOf(number), 'type', () => ({ type: 'lost' }));
  return new NumberedLog<Decision, never, Decisions>({ pathOf, read }, () => new Decisions());
});

export function readDecisions(run: CampaignRun): Decisions {
  return logOf(run).state();
}

/** The first plan on a basis is the one that holds. */
export async function recordPlan(run: CampaignRun, step: string, plan: Plan): Promise<void> {
  const inputs = formatPythonJson(plan.inputs as unknown as Value);
  await logOf(run).append(({ plans }) => {
    const known = plans.get(step);
    const isKnown = known?.basis === plan.basis && (known.outcome !== 'ready' || plan.outcome === 'ready');
    return isKnown ? undefined : { type: 'plan', step, ...plan, inputs };
  });
}

export async function recordTold(run: CampaignRun, step: string, revision: number, refusal?: string): Promise<void> {
  await logOf(run).append(({ told }) =>
    (told.get(step) ?? 0) < revision ? { type: 'told', step, revision, refusal } : undefined,
  );
}
