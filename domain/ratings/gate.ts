import { expectedScore } from './elo.js';
import { gamesIn, type Outcomes } from './tally.js';

/** Leads are the challenger's, in Elo, as its mean score over both sides implies. */
export interface Gate {
  /** A lead too small to deserve promotion. */
  elo0: number;
  /** A lead that deserves it. The closer it is to `elo0`, the more games a decision takes. */
  elo1: number;
  /** The greatest chance of promoting a challenger whose lead is `elo0` or less. */
  alpha: number;
  /** The greatest chance of rejecting a challenger whose lead is `elo1` or more. */
  beta: number;
}

export interface Verdict {
  decision: 'promote' | 'reject' | 'continue';
  /** The evidence for `elo1` over `elo0`. The test ends when it reaches `lower` or `upper`. */
  logLikelihoodRatio: number;
  lower: number;
  upper: number;
}

/**
 * A sequential probability ratio test of the challenger's results against the champion. Ask as often as you like
 * while both have had each side equally, and act on the first decision that is not `continue`.
 */
export function judgeChallenger(outcomes: Outcomes, gate: Gate): Verdict {
  const logLikelihoodRatio = logLikelihood(outcomes, gate.elo1) - logLikelihood(outcomes, gate.elo0);
  // Wald's usual bounds, such as (1 - beta) / alpha, are a little closer and let an error rate exceed its limit.
  const [lower, upper] = [Math.log(gate.beta), -Math.log(gate.alpha)];
  const decision = logLikelihoodRatio >= upper ? 'promote' : logLikelihoodRatio <= lower ? 'reject' : 'continue';
  return { decision, logLikelihoodRatio, lower, upper };
}

/** The log-likelihood of the outcomes given a lead, at whichever draw rate makes it greatest. */
function logLikelihood(outcomes: Outcomes, lead: number): number {
  const { wins, draws, losses } = outcomes;
  const games = gamesIn(outcomes);
  if (games === 0) return 0;
  const [scored, conceded] = [expectedScore(lead), expectedScore(-lead)];
  // With h half the draw rate, the derivative vanishes at the smaller root of games h² - b h + c.
  const b = wins * conceded + losses * scored + draws;
  const c = draws * scored * conceded;
  const h = (2 * c) / (b + Math.sqrt(Math.max(b ** 2 - 4 * games * c, 0)));
  const term = (count: number, chance: number): number => (count === 0 ? 0 : count * Math.log(chance));
  return term(wins, scored - h) + term(draws, 2 * h) + term(losses, conceded - h);
}
