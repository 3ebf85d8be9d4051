import { readFileSync } from 'node:fs';
import { sourcePath } from './report.js';

export type Budget = 50 | 100;

const tpePeers = ['hyperopt-tpe', 'optuna-tpe', 'optuna-tpe-multivariate'] as const;

type Peer = 'random' | 'optuna-gp' | (typeof tpePeers)[number];
type Figures = Record<Peer, { problems: Record<string, Partial<Record<`regret_at_${Budget}`, number>>> }>;

const figures = JSON.parse(readFileSync(sourcePath('peers/quality.json'), 'utf8')) as Figures;

/** The median regret that peers/quality.py recorded, or NaN if it did not measure that. */
export function peerRegret(peer: Peer, problem: string, budget: Budget): number {
  return figures[peer].problems[problem]?.[`regret_at_${budget}`] ?? NaN;
}

/** Optuna ignores failed trials, so it also gets the variant of a problem in which they report a large loss. */
export function bestTpeRegret(problem: string, budget: Budget): number {
  const regrets = tpePeers.flatMap((peer) =>
    [problem, `${problem}-penalty`].map((name) => peerRegret(peer, name, budget)),
  );
  return Math.min(...regrets.filter((regret) => !Number.isNaN(regret)));
}
