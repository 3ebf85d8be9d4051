import { formatPercent } from '../../domain/format.js';
import { formatChance, repeatsNote } from '../../domain/ratings/format.js';
import type { Rating } from '../../domain/ratings/table.js';
import { Tally } from '../../domain/ratings/tally.js';
import type { ZooSpec } from '../../domain/spec/zoo.js';
import { naturalOrder, plural } from '../../domain/text.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { pairsToShow } from '../../kinds/zoo/describe.js';
import type { ZooRun } from '../../kinds/zoo/league.js';
import { headToHead, type ZooSummary } from '../../kinds/zoo/summary.js';
import type { Cell } from '../explore/rows.js';
import { formatCount, listCounts, outOf } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import type { KindPages } from '../kind.js';
import { empty, figures, legend, link, notice, panel } from '../parts/blocks.js';
import { noModels } from '../parts/no-models.js';
import { numeric, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { eloChart, errorBand, headToHeadChart } from './charts.js';
import { gatePanel } from './gate.js';
import { pairsPanel } from './pairs.js';

type Summary = CommonSummary & ZooSummary;

const most = { rivals: 14, warnings: 5 };
const noGames = empty('No game has been played.');

export const zooPages: KindPages<ZooSpec, ZooSummary> = {
  glance: ({ games, maxGames, models, pairs, ratings: { players } }) => ({
    share: maxGames ? games / maxGames : undefined,
    progress: `${outOf(games, maxGames)} games, ${plural(models.length, 'model')}`,
    best: players[0] && `${players[0].name}, Elo ${Math.round(players[0].elo)}`,
    failures: pairs.failed,
  }),
  panels: zooPanels,
  notices: zooWarnings,
};

function zooPanels(run: ZooRun, summary: Summary, site: Site): Content {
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
    panel('League table', leagueTable(summary, site), { span: 6, note: '"Best" is the chance of being the strongest' }),
    panel('Head to head', hasGames ? headToHeadChart(rivals, new Tally(headToHead(run))) : noGames, {
      span: 6,
      note: `The row's score, in percent${rivals.length < ratings.players.length ? `; the ${rivals.length} strongest` : ''}`,
    }),
    gate && gatePanel(gate, summary.endedAt !== undefined),
    pairsPanel(run, site),
  ];
}

function zooWarnings({ name: run, models, importProblems, skippedGames, ratings }: Summary, site: Site): Html[] {
  return [
    ...repeatsNote(ratings),
    ...(skippedGames > 0 ? [`Left out: ${plural(skippedGames, 'unfinished or broken game')}.`] : []),
    ...models
      .flatMap(({ name, reason, job }) =>
        job ? [html`${name} was set aside: ${link(reason, site.logUrl(run, job))}`] : [],
      )
      .reverse(),
    ...importProblems.map(({ path, line, message }) => `${path}${line ? `:${line}` : ''}: ${message}`),
  ]
    .slice(0, most.warnings)
    .map((warning) => notice('warn', warning));
}

function zooFigures(summary: Summary): Html {
  const { games, maxGames, models, ratings, gate, endedAt } = summary;
  const pairs = pairsToShow(summary);
  const [strongest] = ratings.players;
  const playable = models.filter(({ state }) => state === 'playable').length;
  return figures([
    {
      label: 'Strongest',
      value: strongest?.name ?? '–',
      detail:
        strongest && `Elo ${Math.round(strongest.elo)} · ${formatChance(strongest.chanceOfBest)} likely to be the best`,
    },
    ...(gate
      ? [
          {
            label: 'Champion',
            value: gate.champion ?? '–',
            detail: `${gate.waiting.length} ${endedAt ? 'not judged' : 'yet to be judged'}`,
          },
        ]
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

function leagueTable({ name: run, ratings, models }: Summary, site: Site): Html {
  const rated = new Map(ratings.players.map((player) => [player.name, player]));
  const names = [...new Set([...rated.keys(), ...models.map(({ name }) => name)])];
  const absent = new Map(models.filter(({ state }) => state !== 'playable').map((model) => [model.name, model]));
  const whole = (key: number): Cell => ({ text: String(Math.round(key)), key });
  const row = (name: string): Cell[] => {
    const [player, { state, job } = {}] = [rated.get(name), absent.get(name)];
    const label = { text: name, remark: state, href: job && site.logUrl(run, job) };
    if (player === undefined) return [label, '', '', 0, '', ''];
    const { elo, se, games, wins, draws, chanceOfBest } = player;
    const score = (wins + draws / 2) / games;
    const shares = [
      { text: formatPercent(score), key: 100 * score },
      { text: formatChance(chanceOfBest), key: 100 * chanceOfBest },
    ];
    return [label, whole(elo), whole(errorBand * se), games, ...shares];
  };
  const columns = [{ name: 'Model' }, ...['Elo', '±', 'Games', 'Score', 'Best'].map(numeric)];
  return sortableTable({ columns, rows: names.map(row) }, { example: 'elo>0', name: 'league' });
}
