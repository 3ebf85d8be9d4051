import type { Curves } from '../explore/curve.js';
import { chosenMetrics, curvesFigures, figuresMarkup, type CurvesData, type CurvesFigure } from '../explore/curves.js';
import type { Selection } from '../explore/selection.js';
import { chooseSubjects, type Subject } from '../explore/subjects.js';
import { choices } from '../explore/table.js';
import { formatCount } from '../format.js';
import { html } from '../html.js';
import { empty, legend } from '../parts/blocks.js';
import { trialsBeside } from './table.js';
import { toggled } from './view.js';
import { redraw, Widget } from './widget.js';

/** What the dashboard answers. */
interface Answer {
  curves: Curves;
  /** It answers with what it has if reading takes long. */
  isRead: boolean;
  /** The jobs have ended, so their curves will not grow. */
  isFinal: boolean;
}

const patienceMs = 30_000;

/** The chosen metrics of the chosen trials, by step. */
class CurveCharts extends Widget<CurvesData> {
  private figures: CurvesFigure[] = [];
  private known: Answer & { question?: string } = { curves: {}, isRead: false, isFinal: false };
  private chosen?: { table: Selection; choices: string; groups: Subject[][] };
  private isAsking = false;
  private isOld = false;

  constructor() {
    super();
    this.addEventListener('pointermove', (event) => this.point(event));
    this.addEventListener('pointerleave', (event) => this.point(event));
    this.find('[data-untick]').addEventListener('click', () => this.view.set({ trial: [] }));
  }

  /** The page has been asked for again, and so should curves that may have grown. */
  age(): void {
    this.isOld = !this.known.isFinal;
  }

  draw(): void {
    const { data, view } = this;
    const table = data.subject ? undefined : trialsBeside(this);
    const groups = data.subject ? [[data.subject]] : table ? this.chosenOf(table) : [];
    const [metrics, subjects] = [chosenMetrics(data, view), groups.flat()];
    const isCurrent = typeof data.source !== 'string' || this.ask(data.source, subjects, metrics);
    const curves = typeof data.source === 'string' ? this.known.curves : data.source;
    const { figures, columns, keys } = curvesFigures(groups, { curves, metrics, width: this.clientWidth }, view);
    this.figures = figures;

    const missing = metrics.filter((name) => !figures.some(({ metric }) => metric === name)).join(', ');
    const whyNone =
      data.names.length === 0
        ? 'No metric has been reported.'
        : metrics.length === 0
          ? 'Choose a metric.'
          : subjects.length === 0
            ? 'No trial that has begun passes the filter.'
            : isCurrent
              ? `There is no curve of ${missing}.`
              : 'Reading…';
    this.show('.drawing', figures.length > 0 ? figuresMarkup(figures, columns) : empty(whyNone));
    this.show('.choices', choices('metric', [...new Set([...data.names, ...metrics])], metrics));
    const drawn = subjects.filter(({ key }) => metrics.some((name) => curves[key]?.[name])).length;
    const count = table && `${formatCount(drawn)} of ${formatCount(table.rows.length)} trials`;
    const lacking = isCurrent && figures.length > 0 && missing && ` No curve of ${missing}.`;
    this.show('.keys', html`${count}${count && lacking && '.'}${lacking}${legend(keys)}`);
    this.find('[data-untick]').hidden = view.get('trial') === null;
    this.ariaBusy = String(!isCurrent);
  }

  protected override choose(field: HTMLInputElement): void {
    if (field.name !== 'metric') return super.choose(field);
    const metrics = toggled(chosenMetrics(this.data, this.view), field.value);
    this.view.set({ metric: metrics.length > 0 ? metrics : [''] });
    document.dispatchEvent(new Event('stale'));
  }

  /** A slider has the charts drawn many times a second, for which ten thousand rows need not be looked through. */
  private chosenOf(table: Selection): Subject[][] {
    const choices = [this.view.get('repeats'), ...this.view.getAll('trial')].join();
    if (this.chosen?.table !== table || this.chosen.choices !== choices)
      this.chosen = { table, choices, groups: chooseSubjects(table, this.view) };
    return this.chosen.groups;
  }

  /** Fetches the curves unless they are at hand, and says whether they are. One request is out at a time. */
  private ask(source: string, subjects: readonly Subject[], metrics: readonly string[]): boolean {
    const url = new URL(source, location.href);
    for (const { key } of subjects) url.searchParams.append('of', key);
    for (const metric of metrics) url.searchParams.append('metric', metric);
    // A trial that is retried has new curves under its old key.
    const question = [url.href, ...subjects.map(({ state }) => state)].join();
    const isCurrent = this.known.question === question && this.known.isRead;
    if (this.isAsking || (isCurrent && !this.isOld)) return isCurrent;
    [this.isAsking, this.isOld] = [true, false];
    void fetch(url, { signal: AbortSignal.timeout(patienceMs) })
      .then((response) => response.json() as Promise<Answer>)
      // The page itself says when the dashboard does not answer, and has this asked again when it does.
      .catch(() => ({ curves: this.known.curves, isRead: true, isFinal: false }))
      .then((answer) => {
        [this.known, this.isAsking] = [{ ...answer, question }, false];
        redraw();
      });
    return isCurrent;
  }

  /** Marks the point nearest to the pointer, and reads it out above its chart. */
  private point({ type, target, clientX, clientY }: PointerEvent): void {
    for (const [index, figure] of this.querySelectorAll('figure').entries()) {
      const [chart, svg] = [this.figures[index], figure.querySelector('svg') as SVGSVGElement];
      const box = svg.getBoundingClientRect();
      const isOver = type === 'pointermove' && svg.contains(target as Node);
      const found = isOver ? chart?.nearest(clientX - box.left, clientY - box.top) : undefined;
      const place = { cx: found?.left ?? 0, cy: found?.top ?? 0, r: found ? 4 : 0 };
      for (const [name, value] of Object.entries(place)) svg.querySelector('.pointer')?.setAttribute(name, `${value}`);
      figure.querySelector('figcaption span')?.replaceChildren(found?.text ?? chart?.caption ?? '');
    }
  }
}

customElements.define('curve-charts', CurveCharts);

document.addEventListener('refreshed', () => {
  for (const charts of document.querySelectorAll<CurveCharts>('curve-charts')) charts.age();
  redraw();
});
