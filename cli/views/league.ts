import { describeCounts, plural } from '../../domain/text.js';
import type { EvalSummary } from '../../store/summary/eval.js';
import type { RunSummary } from '../../store/summary/index.js';
import type { GateSummary, ZooSummary } from '../../store/summary/zoo.js';
import { formatMetrics, labelled } from './format.js';
import type { KindView } from './kinds.js';
import { formatRows, signed } from './ratings.js';

const mostShown = 10;

export function zooView(summary: RunSummary & ZooSummary): KindView {
  const { games, maxGames, skippedGames, pairs, models, ratings, gate, importProblems } = summary;
  const [leader] = ratings.players;
  const table = leader ? formatRows(ratings.players.slice(0, mostShown)).split('\n') : [];
  const hidden = ratings.players.length - mostShown;
  const out = models.filter(({ state }) => state !== 'playable');
  const limit = maxGames === undefined ? '' : `/${maxGames}`;
  return {
    share: maxGames === undefined ? undefined : games / maxGames,
    progress: `${games}${limit} games, ${plural(models.length - out.length, 'model')}`,
    best: leader && `${leader.name} at ${signed(leader.elo)} Elo (SE ${leader.se.toFixed(0)})`,
    details: [
      ...labelled('pairs', [describeCounts(pairs) || 'none yet', ...whyIdle(summary)]),
      ...labelled('ratings', [
        ...table,
        ...(hidden > 0 ? [`... and ${hidden} more, which "longhaul export" lists`] : []),
        ...(ratings.groups > 1 ? [`${ratings.groups} groups have not met, and cannot be compared.`] : []),
      ]),
      ...(gate ? gateDetails(gate) : []),
      ...labelled(
        'left out',
        lastFew(out.map(({ name, state, reason }) => `${name} was ${state}${reason ? `: ${reason}` : ''}`)),
      ),
      ...labelled('skipped', skippedGames > 0 ? [plural(skippedGames, 'unfinished or broken game')] : []),
      ...labelled(
        'import',
        importProblems.map(({ path, line, message }) => `${path}${line ? `:${line}` : ''}: ${message}`),
      ),
    ],
  };
}

export function evalView({ counts, evaluations }: EvalSummary): KindView {
  const ended = evaluations.filter(({ state }) => state !== 'pending' && state !== 'running');
  const lines = ended.map(({ model, job, state, metrics, reason, lost }) => {
    const result = state === 'completed' ? formatMetrics(metrics) || 'reported nothing' : `${reason} (job ${job})`;
    return `${model}: ${result}${lost && state === 'completed' ? ` (its file has since been ${lost})` : ''}`;
  });
  const states = describeCounts(counts);
  return {
    share: evaluations.length > 0 ? ended.length / evaluations.length : undefined,
    progress: `${ended.length}/${evaluations.length} models${states && `: ${states}`}`,
    details: [
      ...labelled('results', lastFew(lines.filter((_, index) => ended[index]?.state === 'completed'))),
      ...labelled('failed', lastFew(lines.filter((_, index) => ended[index]?.state === 'failed'))),
    ],
  };
}

function whyIdle({ phase, controller, pairs, models }: RunSummary & ZooSummary): string[] {
  if (phase !== 'running' || controller === 'absent' || pairs.playing + pairs.queued > 0) return [];
  const canPair = models.filter(({ state }) => state === 'playable').length >= 2;
  return [canPair ? 'Nothing is worth playing until a model comes or goes.' : 'It waits for two models that can play.'];
}

function gateDetails({ champion, challenge, waiting }: GateSummary): KindView['details'] {
  const reign = labelled('champion', [champion ?? 'none yet']);
  if (challenge === undefined) return reign;
  const { challenger, outcomes, logLikelihoodRatio, lower, upper } = challenge;
  const score = `${outcomes.wins} won, ${outcomes.draws} drawn, ${outcomes.losses} lost`;
  const evidence = `${logLikelihoodRatio.toFixed(2)} (out at ${lower.toFixed(2)}, crowned at ${upper.toFixed(2)})`;
  const others = waiting.length > 1 ? `; ${waiting.length - 1} more to test` : '';
  return [...reign, ['challenger', `${challenger}: ${score}; evidence ${evidence}${others}`]];
}

function lastFew(lines: string[]): string[] {
  const hidden = lines.length - mostShown;
  return hidden > 0 ? [`... ${hidden} older, which --json lists`, ...lines.slice(hidden)] : lines;
}
