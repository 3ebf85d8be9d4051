import { withBrush, type BrushAxis, type Span } from '../explore/brush.js';
import { chosenMetrics } from '../explore/curves.js';
import { brushMarkup, parallelChart, placeAt, type ParallelData } from '../explore/parallel-chart.js';
import { formatCount } from '../format.js';
import { html } from '../html.js';
import { legend } from '../parts/blocks.js';
import { trialsBeside } from './table.js';
import { redraw, Widget } from './widget.js';

/** A press that moves less than this share of its axis is a click, which takes the brush off. */
const leastDrag = 0.015;

/** Dragging along an axis writes its range into the table's filter, which the curves follow too. */
class ParallelCoordinates extends Widget<ParallelData> {
  private axes: BrushAxis[] = [];
  private isBrushing = false;
  private drawn: unknown[] = [];

  constructor() {
    super();
    this.addEventListener('pointerdown', (event) => this.brush(event));
    this.find('[data-clear]').addEventListener('click', () => this.view.set({ filter: [], page: [] }));
  }

  draw(): void {
    const [{ data, view, clientWidth }, table] = [this, trialsBeside(this)];
    const metrics = chosenMetrics(data, view);
    const inputs = [table, data, clientWidth, metrics.join('\n')];
    if (table === undefined || this.isBrushing || inputs.every((input, index) => input === this.drawn[index])) return;
    const { markup, axes, count, keys } = parallelChart(table, { ...data, metrics }, clientWidth);
    [this.axes, this.drawn] = [axes, inputs];
    this.show('.drawing', markup);
    this.show('.keys', html`${formatCount(count)} of ${formatCount(table.rows.length)} trials${legend(keys)}`);
    this.find('[data-clear]').hidden = view.get('filter') === null;
  }

  private brush(press: PointerEvent): void {
    const handle = press.target as SVGElement;
    const axis = this.axes.find(({ name }) => name === handle.dataset.axis);
    const [svg, brushes] = [handle.ownerSVGElement, handle.parentElement?.querySelector('.brushes')];
    if (!axis || !svg || !brushes || press.button !== 0) return;
    const placeOf = ({ clientY }: PointerEvent): number => placeAt(clientY - svg.getBoundingClientRect().top);
    const [start, before, drag] = [placeOf(press), brushes.innerHTML, new AbortController()];
    const spanTo = (event: PointerEvent): Span => [Math.min(start, placeOf(event)), Math.max(start, placeOf(event))];
    const end = (event: PointerEvent): void => {
      drag.abort();
      [this.isBrushing, brushes.innerHTML] = [false, before];
      const [span, table] = [spanTo(event), trialsBeside(this)];
      if (event.type === 'pointercancel' || table === undefined) return redraw();
      const filter = withBrush(table.filter, axis, span[1] - span[0] < leastDrag ? undefined : span);
      this.view.set({ filter: filter === '' ? [] : [filter], page: [] });
    };
    this.isBrushing = true;
    press.preventDefault();
    handle.setPointerCapture(press.pointerId);
    const { signal } = drag;
    handle.addEventListener('pointermove', (event) => (brushes.innerHTML = brushMarkup(spanTo(event)).markup), {
      signal,
    });
    for (const type of ['pointerup', 'pointercancel'] as const) handle.addEventListener(type, end, { signal });
  }
}

customElements.define('parallel-coordinates', ParallelCoordinates);
