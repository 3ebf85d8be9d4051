import { labelled, lastFew, mostShown } from '../../domain/format.js';
import { formatRows, repeatsNote, signed } from '../../domain/ratings/format.js';
import { gamesIn } from '../../domain/ratings/tally.js';
import { describeCounts, plural } from '../../domain/text.js';
import type { CommonSummary, Description } from '../kind.js';
import type { GateSummary, ZooSummary } from './summary.js';

export function describeZoo(summary: CommonSummary & ZooSummary): Description {
  const { games, maxGames, skippedGames, models, ratings, gate, importProblems, endedAt } = summary;
  const [leader] = ratings.players;
  const table = leader ? formatRows(ratings.players.slice(0, mostShown)).split('\n') : [];
  const hidden = ratings.players.length - mostShown;
  const out = models.filter(({ state }) => state !== 'playable');
  const limit = maxGames === undefined ? '' : `/${maxGames}`;
  const whyOut = out.map(({ name, state, reason }) => `${name} was ${state}${reason ? `: ${reason}` : ''}`);
  const problems = importProblems.map(({ path, line, message }) => `${path}${line ? `:${line}` : ''}: ${message}`);
  return {
    share: maxGames === undefined ? undefined : games / maxGames,
    progress: `${games}${limit} games, ${plural(models.length - out.length, 'model')}`,
    best:
      leader && ratings.groups === 1
        ? `${leader.name} at ${signed(leader.elo)} Elo (SE ${leader.se.toFixed(0)})`
        : undefined,
    details: [
      ...labelled('pairs', [describeCounts(pairsToShow(summary)) || 'none yet', ...whyIdle(summary)]),
      ...labelled('ratings', [
        ...table,
        ...(hidden > 0 ? [`... and ${hidden} more, which "longhaul export" lists`] : []),
        ...(ratings.groups > 1 ? [`${ratings.groups} groups have not met, and cannot be compared.`] : []),
        ...repeatsNote(ratings),
      ]),
      ...(gate ? gateDetails(gate, endedAt !== undefined) : []),
      ...labelled('left out', lastFew(whyOut)),
      ...labelled('skipped', skippedGames > 0 ? [plural(skippedGames, 'unfinished or broken game')] : []),
      ...labelled('import', [
        ...problems.slice(0, mostShown),
        ...(problems.length > mostShown ? [`... and ${problems.length - mostShown} more, which --json lists`] : []),
      ]),
    ],
  };
}

/** What a zoo still had in its queue as it ended waits for nothing. */
export function pairsToShow({ pairs, endedAt }: CommonSummary & ZooSummary): Record<string, number> {
  return endedAt === undefined ? pairs : { ...pairs, queued: 0 };
}

function whyIdle({ phase, controller, pairs, models }: CommonSummary & ZooSummary): string[] {
  if (phase !== 'running' || controller === 'absent' || pairs.playing + pairs.queued > 0) return [];
  const canPair = models.filter(({ state }) => state === 'playable').length >= 2;
  return [canPair ? 'Nothing is worth playing until a model comes or goes.' : 'It waits for two models that can play.'];
}

function gateDetails({ champion, challenge, waiting, rulings }: GateSummary, isOver: boolean): Description['details'] {
  const repeated = rulings.flatMap(({ model, crowned, outcomes, distinctGames }) =>
    !crowned && outcomes && distinctGames !== undefined && distinctGames < gamesIn(outcomes) / 2
      ? [`${model}: only ${distinctGames} of its ${gamesIn(outcomes)} games differed. Vary the openings with \${seed}.`]
      : [],
  );
  const reign = [...labelled('champion', [champion ?? 'none yet']), ...labelled('rejected', lastFew(repeated))];
  if (challenge === undefined) return reign;
  const { challenger, outcomes, logLikelihoodRatio, lower, upper } = challenge;
  const score = `${outcomes.wins} won, ${outcomes.draws} drawn, ${outcomes.losses} lost`;
  const evidence = `${logLikelihoodRatio.toFixed(2)} (out at ${lower.toFixed(2)}, crowned at ${upper.toFixed(2)})`;
  const others = waiting.length > 1 ? `; ${waiting.length - 1} more ${isOver ? 'untested' : 'to test'}` : '';
  return [...reign, [isOver ? 'undecided' : 'challenger', `${challenger}: ${score}; evidence ${evidence}${others}`]];
}
