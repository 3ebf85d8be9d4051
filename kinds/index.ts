import type { Kind, SpecOf } from '../domain/spec/index.js';
import type { RunFolder } from '../store/run-folder.js';
import { campaignHandler } from './campaign/index.js';
import { evalHandler } from './eval/index.js';
import { jobHandler } from './job/index.js';
import type { KindHandler } from './kind.js';
import { probeTrainHandler } from './probe-train/index.js';
import { sweepHandler } from './sweep/index.js';
import { zooHandler } from './zoo/index.js';

const table = {
  sweep: sweepHandler,
  job: jobHandler,
  'probe-train': probeTrainHandler,
  zoo: zooHandler,
  eval: evalHandler,
  campaign: campaignHandler(handlerOf),
} satisfies { [K in Kind]: KindHandler<SpecOf<K>, { kind: K }> };

export type KindSummary = ReturnType<(typeof table)[Kind]['summarize']>;

export const handlers: Record<Kind, KindHandler> = table;

export const workflowTypes = Object.values(handlers).map(({ workflowType }) => workflowType);

export function handlerOf(run: RunFolder): KindHandler {
  return handlers[run.spec.kind];
}
