// Connect Four, and a player that values a position by what stands in each line of four cells.
import { readFileSync } from 'node:fs';

const [columns, rows] = [7, 6];
const cellsOf = (column, row, [right, up]) => [0, 1, 2, 3].map((step) => [column + step * right, row + step * up]);
const isOnBoard = ([column, row]) => column < columns && row >= 0 && row < rows;
const directions = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];
const everyCell = Array.from({ length: columns * rows }, (_, cell) => [Math.floor(cell / rows), cell % rows]);
const lines = everyCell
  .flatMap(([column, row]) => directions.map((direction) => cellsOf(column, row, direction)))
  .filter((line) => line.every(isOnBoard))
  .map((line) => line.map(([column, row]) => column * rows + row));
const linesThrough = everyCell.map((_, cell) =>
  lines.flatMap((cells, line) => (cells.includes(cell) ? [{ line, digit: 3 ** cells.indexOf(cell) }] : [])),
);

// A line's content is four digits in base 3: 0 for empty, and 1 or 2 for a side. Four of side 1 is 1111, or 40.
const [contents, fourInARow] = [81, 40];

export class Position {
  heights = new Uint8Array(columns);
  /** For each line, the index of the weight of its content. */
  features = Int32Array.from(lines, (_, line) => line * contents);
  moves = [];
  /** The first player's score, once the game is over. */
  result = undefined;

  get side() {
    return 1 + (this.moves.length % 2);
  }

  get legalMoves() {
    return [...this.heights.keys()].filter((column) => this.heights[column] < rows);
  }

  play(column) {
    const { side, features } = this;
    for (const { line, digit } of linesThrough[column * rows + this.heights[column]++]) {
      features[line] += side * digit;
      if (features[line] % contents === side * fourInARow) this.result = side === 1 ? 1 : 0;
    }
    if (this.moves.push(column) === columns * rows) this.result ??= 0.5;
  }
}

export class Player {
  constructor(weights = new Float64Array(lines.length * contents)) {
    this.weights = weights;
  }

  static load(path) {
    return new Player(Float64Array.from(JSON.parse(readFileSync(path, 'utf8'))));
  }

  /** The first player's expected score. */
  value({ features, result }) {
    return result ?? 1 / (1 + Math.exp(-features.reduce((sum, feature) => sum + this.weights[feature], 0)));
  }

  /** The move that adds most to the mover's value. It searches nothing, so all that it knows is in its weights. */
  choose({ side, features, heights, legalMoves }, random) {
    const gainOf = (column) =>
      linesThrough[column * rows + heights[column]].reduce((gain, { line, digit }) => {
        const [before, after] = [features[line], features[line] + side * digit];
        if (after % contents === side * fourInARow) return Infinity;
        return gain + (side === 1 ? 1 : -1) * (this.weights[after] - this.weights[before]);
      }, random() * 1e-9);
    const gains = legalMoves.map(gainOf);
    return legalMoves[gains.indexOf(Math.max(...gains))];
  }
}

export const randomPlayer = {
  choose: ({ legalMoves }, random) => legalMoves[Math.floor(random() * legalMoves.length)],
};

/** The first moves are random, or the same two players would repeat one game. */
export function playGame(first, second, random) {
  const position = new Position();
  while (position.result === undefined) {
    const player = position.moves.length < 4 ? randomPlayer : position.side === 1 ? first : second;
    position.play(player.choose(position, random));
  }
  return position;
}

export function seededRandom(seed) {
  let state = 1 + (seed % 2147483646);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
