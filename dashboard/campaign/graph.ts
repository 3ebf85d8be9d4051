import { inOrder, stepsBefore } from '../../domain/spec/step-order.js';
import { html, type Html } from '../html.js';

export interface Node {
  name: string;
  /** The steps that it waits for. */
  needs: string[];
  follows?: string;
  card: Html;
}

interface Place {
  column: number;
  row: number;
}

const [width, height, gap, gutter] = [244, 124, 56, 20];

/** Each step stands in the column after the last of those that lead to it. A dashed line is one that it follows. */
export function stepGraph(nodes: readonly Node[]): Html {
  const places = placesOf(nodes);
  const at = (name: string): Place => places.get(name) ?? { column: 0, row: 0 };
  const [leftOf, topOf] = [
    (name: string) => at(name).column * (width + gap),
    (name: string) => gutter + at(name).row * (height + gutter),
  ];
  const edge = (from: string, { name: to, needs }: Node): Html => {
    const [start, end] = [leftOf(from) + width, leftOf(to)];
    const [y1, y2] = [topOf(from) + height / 2, topOf(to) + height / 2];
    const bend = (x: number, y1: number, y2: number): string =>
      `C${x + gap / 2},${y1} ${x + gap / 2 - 8},${y2} ${x + gap - 8},${y2}`;
    // A line that passes a column goes between its cards, so that it is not taken for theirs.
    const lane = topOf(to) - gutter / 2;
    const route =
      end - start > gap ? `${bend(start, y1, lane)}H${end - gap}${bend(end - gap, lane, y2)}` : bend(start, y1, y2);
    const [look, verb] = needs.includes(from) ? ['', 'waits for'] : ['follows', 'follows'];
    const title = html`<title>${to} ${verb} ${from}</title>`;
    return html`<g class="edge ${look}"
      >${title}<path d="M${start},${y1}${route}" /><path class="head" d="M${end},${y2}l-8,-4v8z"
    /></g>`;
  };
  const card = ({ name, card }: Node): Html =>
    html`<foreignObject x="${leftOf(name)}" y="${topOf(name)}" width="${width}" height="${height}"
      >${card}</foreignObject
    >`;
  const [right, bottom] = [leftOf, topOf].map((edgeOf) => Math.max(...nodes.map(({ name }) => edgeOf(name)))) as [
    number,
    number,
  ];
  return html`<div class="scroll">
    <svg class="graph" width="${right + width}" height="${bottom + height + gutter}">
      ${nodes.map((node) => [...new Set(stepsBefore(node))].map((from) => edge(from, node)))}
      ${inOrder(nodes).map(card)}
    </svg>
  </div>`;
}

function placesOf(nodes: readonly Node[]): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const node of inOrder(nodes)) {
    const column = Math.max(-1, ...stepsBefore(node).map((name) => places.get(name)?.column ?? -1)) + 1;
    places.set(node.name, { column, row: [...places.values()].filter((place) => place.column === column).length });
  }
  return places;
}
