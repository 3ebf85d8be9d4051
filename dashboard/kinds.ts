import type { Kind } from '../domain/spec/index.js';
import { campaignPages } from './campaign/index.js';
import { evalPages } from './eval/index.js';
import { jobPages } from './job/index.js';
import type { KindPages } from './kind.js';
import { probeTrainPages } from './probe-train/index.js';
import { sweepPages } from './sweep/index.js';
import { zooPages } from './zoo/index.js';

export const pagesOf: Record<Kind, KindPages> = {
  sweep: sweepPages,
  job: jobPages,
  'probe-train': probeTrainPages,
  zoo: zooPages,
  eval: evalPages,
  campaign: campaignPages,
};
