import { repeatsNote } from '../../domain/ratings/format.js';
import type { Rating } from '../../domain/ratings/table.js';
import { Tally } from '../../domain/ratings/tally.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { naturalOrder, plural } from '../../domain/text.js';
import type { ZooRun } from '../../kinds/zoo/league.js';
import { headToHead, type ZooSummary } from '../../kinds/zoo/summary.js';
import { formatCount, listCounts, outOf } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import type { KindPages } from '../kind.js';
import { empty, figures, legend, notice, panel } from '../parts/blocks.js';
import { noModels } from '../parts/no-models.js';
import type { Cell } from '../parts/table-data.js';
import { numeric, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { eloChart, errorBand, headToHeadChart } from './charts.js';
import { gatePanel } from './gate.js';
import { pairsPanel } from './pairs.js';

const most = { rivals: 14, warnings: 5 };
const noGames = empty('No game has been played.');

export const zooPages: KindPages<ZooSpec, ZooSummary> = {
  glance: ({ games, maxGames, models, ratings: { players } }) => ({
    share: maxGames ? games / maxGames : undefined,
    progress: `${outOf(games, maxGames)} games, ${plural(models.length, 'model')}`,
    best: players[0] && `${players[0].name}, Elo ${Math.round(players[0].elo)}`,
  }),
  panels: zooPanels,
  notices: zooWarnings,
};

function zooPanels(run: ZooRun, summary: ZooSummary, site: Site): Content {
  const { ratings, gate } = summary;
  const hasGames = ratings.players.length > 0;
  if (!hasGames && summary.models.length === 0) return panel('Models', noModels(run));
  const rivals = ratings.players.slice(0, most.rivals).map(({ name }) => name);
  const apart = ratings.groups > 1 && `. ${ratings.groups} groups have never met, and cannot be compared`;
  return [
    zooFigures(summary),
    panel('Elo by model', hasGames ? eloChart(inOrderOfModels(summary), gate?.champion) : noGames, {
      note: html`The band is 95%${apart}${gate && legend({ champion: 'good' })}`,
    }),
    panel('League table', leagueTable(summary), { span: 6, note: '"Best" is the chance of being the strongest' }),
    panel('Head to head', hasGames ? headToHeadChart(rivals, new Tally(headToHead(run))) : noGames, {
      span: 6,
      note: `The row's score, in percent${rivals.length < ratings.players.length ? `; the ${rivals.length} strongest` : ''}`,
    }),
    gate && gatePanel(gate),
    pairsPanel(run, site),
  ];
}

function zooWarnings({ models, importProblems, skippedGames, ratings }: ZooSummary): Html[] {
  return [
    ...repeatsNote(ratings),
    ...(skippedGames > 0 ? [`Left out: ${plural(skippedGames, 'unfinished or broken game')}.`] : []),
    ...models.flatMap(({ name, reason }) => (reason ? [`${name} was set aside: ${reason}`] : [])).reverse(),
    ...importProblems.map(({ path, line, message }) => `${path}${line ? `:${line}` : ''}: ${message}`),
  ]
    .slice(0, most.warnings)
    .map((warning) => notice('warn', warning));
}

function zooFigures({ games, maxGames, pairs, models, ratings, gate }: ZooSummary): Html {
  const [strongest] = ratings.players;
  const playable = models.filter(({ state }) => state === 'playable').length;
  return figures([
    {
      label: 'Strongest',
      value: strongest?.name ?? '–',
      detail:
        strongest && `Elo ${Math.round(strongest.elo)} · ${percent(strongest.chanceOfBest)} likely to be the best`,
    },
    ...(gate
      ? [{ label: 'Champion', value: gate.champion ?? '–', detail: `${gate.waiting.length} yet to be judged` }]
      : []),
    { label: 'Games', value: outOf(games, maxGames), detail: listCounts(pairs) && `Pairs: ${listCounts(pairs)}` },
    { label: 'Models', value: formatCount(models.length), detail: `${formatCount(playable)} playable` },
  ]);
}

/** Players that are known only from imported games come first. */
function inOrderOfModels({ models, ratings }: ZooSummary): Rating[] {
  const places = new Map(models.map(({ name }, place) => [name, place]));
  const placeOf = ({ name }: Rating): number => places.get(name) ?? -1;
  return ratings.players.toSorted((a, b) => placeOf(a) - placeOf(b) || naturalOrder(a.name, b.name));
}

function leagueTable({ ratings, models }: ZooSummary): Html {
  const rated = new Map(ratings.players.map((player) => [player.name, player]));
  const names = [...new Set([...rated.keys(), ...models.map(({ name }) => name)])];
  const absent = new Map(models.filter(({ state }) => state !== 'playable').map(({ name, state }) => [name, state]));
  const row = (name: string): Cell[] => {
    const player = rated.get(name);
    const label = absent.has(name) ? `${name} (${absent.get(name)})` : name;
    if (player === undefined) return [label, '', '', '0', '', ''];
    const { elo, se, games, wins, draws, chanceOfBest } = player;
    const shares = [(wins + draws / 2) / games, chanceOfBest].map((share) => ({
      text: percent(share),
      key: share * 100,
    }));
    return [label, ...[elo, errorBand * se, games].map((number) => String(Math.round(number))), ...shares];
  };
  return sortableTable(
    [{ name: 'Model' }, ...['Elo', '±', 'Games', 'Score', 'Best'].map(numeric)],
    names.map(row),
    'elo>0',
  );
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
