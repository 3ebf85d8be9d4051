import type { Gate, Verdict } from '../../domain/ratings/gate.js';
import type { RatingTable } from '../../domain/ratings/table.js';
import type { PairOutcomes } from '../../domain/ratings/tally.js';
import type { Problem } from '../../store/games/find.js';
import { modelWarnings } from '../models/follow.js';
import { readRoster } from '../models/roster.js';
import { oldestFirst, type Loss } from '../models/rules/roster.js';
import { readImports } from './imports.js';
import { championFile, readField, readLeague, type ZooRun } from './league.js';
import { allGames, currentRatings, readRatings } from './ratings.js';
import { gateFixture, waitingFixtures } from './rules/draw.js';
import type { Ruling } from './rules/entries.js';
import { gameLimit, type Field } from './rules/field.js';
import type { Challenge } from './rules/league.js';
import { untested, verdictOn } from './rules/succession.js';

export interface ZooModel {
  name: string;
  path: string;
  digest: string;
  state: 'playable' | 'set aside' | Loss;
  /** Why it was set aside. */
  reason?: string;
  /** The match whose log explains that. */
  job?: string;
}

export interface GateSummary {
  champion?: string;
  /** Holds the champion's name. */
  file: string;
  /** The test under way. It ends when `logLikelihoodRatio` reaches `lower` or `upper`. */
  challenge?: Omit<Challenge, 'sides'> & Verdict;
  /** The models that have yet to be judged, the challenger among them. */
  waiting: string[];
  /** Oldest first. */
  rulings: Ruling[];
}

export interface ZooSummary {
  kind: 'zoo';
  /** The zoo's own. `ratings.games` has the imported ones too. */
  games: number;
  maxGames?: number;
  /** Unfinished or broken, in matches and in imported files. */
  skippedGames: number;
  pairs: { queued: number; playing: number; played: number; failed: number; void: number };
  /** Oldest first. */
  models: ZooModel[];
  /** As last fitted, which may be a few games behind. */
  ratings: RatingTable;
  gate?: GateSummary;
  importProblems: Problem[];
  warnings: string[];
}

export function summarizeZoo(run: ZooRun): ZooSummary {
  const [league, field, imports] = [readLeague(run), readField(run), readImports(run)];
  const { played, failed, skippedGames } = league.counts;
  const { unfinished = 0, broken = 0 } = imports?.skipped ?? {};
  const [queued, playing] = [waitingFixtures(league, field.playable).length, Object.keys(league.playing).length];
  const models = modelsOf(run, field);
  const missed = models.filter(({ name, state }) => state === 'deleted' && !league.proven.includes(name));
  return {
    kind: 'zoo',
    games: league.tally.games,
    maxGames: run.spec.maxGames && gameLimit(run.spec, run.journal.events()),
    skippedGames: skippedGames + unfinished + broken,
    pairs: { queued, playing, played, failed, void: league.counts.void },
    models,
    ratings: readRatings(run) ?? currentRatings(run),
    gate: summarizeGate(run, field),
    importProblems: imports?.problems ?? [],
    warnings: modelWarnings(
      run,
      missed.map(({ name }) => name),
    ),
  };
}

/** The results of everyone who has met, by who moved first. `new Tally(...)` of it gives `between`. */
export function headToHead(run: ZooRun): readonly PairOutcomes[] {
  return allGames(run).pairs();
}

function modelsOf(run: ZooRun, { setAside }: Field): ZooModel[] {
  return oldestFirst(readRoster(run).models, run.spec.models.number).map(({ name, path, digest, lost }) => {
    const last = lost ? undefined : setAside.find(({ model }) => model === name)?.last;
    const reason = last && `${last.job} ${last.reason}`;
    return { name, path, digest, state: lost ?? (last ? 'set aside' : 'playable'), reason, job: last?.job };
  });
}

function summarizeChallenge(challenge: Challenge, gate: Gate): GateSummary['challenge'] {
  const { challenger, champion, outcomes, pairs } = challenge;
  return { challenger, champion, outcomes, pairs, ...verdictOn(challenge, gate) };
}

function summarizeGate(run: ZooRun, { playable }: Field): GateSummary | undefined {
  const { gate } = run.spec;
  if (gate === undefined) return undefined;
  const league = readLeague(run);
  const challenge = gateFixture(league, playable) && league.challenge;
  return {
    champion: league.champion,
    file: championFile(run),
    challenge: challenge && summarizeChallenge(challenge, gate),
    waiting: untested(league, playable),
    rulings: league.rulings,
  };
}
