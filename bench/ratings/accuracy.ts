import { mean } from '../../domain/math/statistics.js';
import { ratingTable } from '../../domain/ratings/table.js';
import type { PairingName } from '../../domain/spec/zoo.js';
import { measureCoverage } from './coverage.js';
import { checkpoints, drawsBetweenEquals, playerNamed, type Field } from './field.js';
import { measureGate } from './gate.js';
import { playSeason } from './league.js';
import { percent } from './measure.js';

export function benchCoverage(): void {
  // So many games are drawn only between close players, so the drawish fields are narrower.
  const narrowed = (scale: number, evenRate: number): Field => {
    return {
      ...checkpoints,
      elos: checkpoints.elos.map((elo) => elo * scale),
      drawChance: drawsBetweenEquals(evenRate),
    };
  };
  for (const field of [narrowed(1, 0), checkpoints, narrowed(0.5, 0.75)]) {
    for (const games of [600, 3000, 30_000]) {
      const { covered, drawn } = measureCoverage(field, games, 400);
      console.log(`${games} games, ${percent(drawn)} drawn: 95% intervals cover ${percent(covered)}`);
    }
  }
}

export function benchGate(): void {
  const gate = { elo0: 0, elo1: 35, alpha: 0.05, beta: 0.05 };
  for (const drawRate of [0, 0.2, 0.6]) {
    for (const gamesPerPair of [2, 20]) {
      const [weak, strong] = [gate.elo0, gate.elo1].map((lead) => {
        const field = { elos: [lead, 0], advantage: 35, drawChance: drawsBetweenEquals(drawRate) };
        return measureGate({ gate, field, gamesPerPair, seeds: 20_000 });
      });
      console.log(
        `${percent(drawRate)} draws, ${gamesPerPair} games a pair: wrongly promoted ${percent(weak!.promoted)}, ` +
          `wrongly rejected ${percent(1 - strong!.promoted)}, ${mean([weak!.meanGames, strong!.meanGames]).toFixed(0)} games`,
      );
    }
  }
}

export function benchPairing(seeds = 200): void {
  const gamesPerRefill = 80;
  const best = checkpoints.elos.indexOf(Math.max(...checkpoints.elos));
  const contestants: [PairingName, number][] = [
    ['best', 10],
    ['best', 20],
    ['minigo', 10],
  ];
  for (const [rule, gamesPerPair] of contestants) {
    const tables = Array.from({ length: seeds }, (_, seed) =>
      ratingTable(
        playSeason(checkpoints, {
          rule,
          seed,
          gamesPerPair,
          pairsPerRefill: gamesPerRefill / gamesPerPair,
          maxGames: 2500,
        }),
      ),
    );
    const found = mean(tables.map(({ players }) => Number(playerNamed(players[0]!.name) === best)));
    const errors = tables.flatMap(({ players }) =>
      players.map(({ name, elo }) => elo - checkpoints.elos[playerNamed(name)]!),
    );
    console.log(
      `${rule}, ${gamesPerPair} games a pair: best named in ${percent(found)} of ${seeds} seeds, ` +
        `${mean(tables.map(({ games }) => games)).toFixed(0)} games on average, ` +
        `root-mean-square error ${Math.sqrt(mean(errors.map((error) => error ** 2))).toFixed(0)} Elo`,
    );
  }
}
