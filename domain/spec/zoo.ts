import { z } from 'zod';
import { priorRange } from '../ratings/fit.js';
import type { Gate } from '../ratings/gate.js';
import { budgetProblems } from './budget.js';
import { commonKeys, commonSpec, report, type CommonSpec } from './common.js';
import { flag, oneOf, real, section, text, wholeNumber } from './fields.js';
import { jobKeys, jobProblems, resolveJob, sharedFileProblems, type JobSettings } from './job-settings.js';
import { modelKeys, modelSource, patterns, type ModelSource } from './models.js';
import type { Problem } from './problems.js';

const pairingNames = ['best', 'minigo'] as const;

export type PairingName = (typeof pairingNames)[number];

export interface GateSettings extends Gate {
  /** A challenger that has proved nothing in this many games is rejected. */
  maxGames: number;
  /** Where the champion's name is kept. Default: `champion.txt` in the run's folder. */
  file?: string;
  /** As in format 1: a champion that can no longer play yields to the one before it, however that is rated. */
  prefersFormerChampion?: boolean;
}

export interface ZooSpec extends CommonSpec {
  kind: 'zoo';
  models: ModelSource;
  match: JobSettings;
  /** In one match. A pair is two matches. */
  games: number;
  pairing: PairingName;
  concurrency?: number;
  maxGames?: number;
  imports: string[];
  ratings: { advantage: boolean; prior?: number; anchor?: string };
  gate?: GateSettings;
  seed?: number;
  /** As in format 1: a repeated game counts each time. */
  countsRepeats?: boolean;
}

const lead = real.refine((elo) => Math.abs(elo) <= 1000, 'must be within 1000 Elo of 0.');
const prior = real.refine(
  (elo) => elo >= priorRange.min && elo <= priorRange.max,
  `must be from ${priorRange.min} to ${priorRange.max} Elo.`,
);
const errorRate = real.refine((rate) => rate > 0 && rate < 0.5, 'must be above 0 and below 0.5. For 5%, write 0.05.');

const gate = section({
  elo0: lead.default(0),
  elo1: lead.default(35),
  alpha: errorRate.default(0.05),
  beta: errorRate.default(0.05),
  max_games: wholeNumber(2).default(5000),
  file: text.refine((path) => path !== '' && !path.includes('${'), 'must be a path, with no macro.').optional(),
}).transform(({ max_games, ...settings }): GateSettings => ({ ...settings, maxGames: max_games }));

const keys = {
  ...commonKeys,
  ...modelKeys,
  match: section({ ...jobKeys, games: wholeNumber(1, 1_000_000).default(10) }),
  pairing: oneOf(pairingNames).default('best'),
  max_games: wholeNumber(1).optional(),
  import: patterns.default([]),
  ratings: section({
    advantage: flag.default(true),
    prior: prior.optional(),
    anchor: text.optional(),
  }).prefault({}),
  gate: z
    .preprocess((value) => (value === true ? {} : value === false ? undefined : value), gate.optional())
    .optional(),
  seed: wholeNumber(0).optional(),
};

const matchMacros = ['first', 'second', 'first_name', 'second_name', 'games', 'seed'];

export const zooSpec: z.ZodType<ZooSpec> = section(keys).transform((written, context) => {
  const { pairing, concurrency, ratings, gate, seed } = written;
  const match = resolveJob(written, written.match);
  const spec: ZooSpec = {
    kind: 'zoo',
    ...commonSpec(written, [match]),
    models: modelSource(written),
    match,
    games: written.match.games,
    pairing,
    concurrency,
    maxGames: written.max_games,
    imports: written.import,
    ratings,
    gate,
    seed,
    limits: written.budget,
  };
  report(context, [
    ...jobProblems(match, ['match'], matchMacros),
    ...sharedFileProblems(match, ['match']),
    ...zooProblems(spec),
    ...budgetProblems(written.budget, [match]),
  ]);
  return spec;
});

function zooProblems({ games, maxGames = Infinity, gate }: ZooSpec): Problem[] {
  const problems: Problem[] = [];
  if (maxGames < 2 * games) {
    const message = `is less than one pair, which is twice match.games: ${2 * games}. Raise it, or lower match.games.`;
    problems.push({ path: ['max_games'], message });
  }
  if (gate && gate.elo0 >= gate.elo1)
    problems.push({ path: ['gate', 'elo0'], message: 'must be below gate.elo1. Try 0 and 35.' });
  return problems;
}
