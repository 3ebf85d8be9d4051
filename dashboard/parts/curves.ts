import type { RunFolder } from '../../store/run-folder.js';
import { widths } from '../charts/plot.js';
import { metricsWithin, only, readCurves, type ReadCurves } from '../curves.js';
import { curvesFigures, figuresMarkup, type CurvesData } from '../explore/curves.js';
import type { Subject } from '../explore/subjects.js';
import { html, jsonScript, type Content, type Html } from '../html.js';
import { tellingFirst } from '../kind.js';
import type { Site } from '../site.js';
import { menu, panel } from './blocks.js';

const mostFirst = 4;
/** These keep a report small enough to mail. */
export const mostPoints = { ofOne: 1500, ofAll: 200_000 };

export interface CurvesPanel extends CurvesData {
  /** Whose curves a reader without scripts sees. */
  groups?: Subject[][];
  hasRepeats?: boolean;
}

/** Its controls and data. browser/curves.ts draws it. */
export function curvesPanel({ groups = [], hasRepeats, ...data }: CurvesPanel): Html {
  const { source: curves, first: metrics } = data;
  const still =
    typeof curves !== 'string' && curvesFigures(groups, { curves, metrics, width: widths[12] }, new URLSearchParams());
  return panel(
    'Learning curves',
    html`<curve-charts>
      ${jsonScript(data)}
      <div data-own>
        <div class="toolbar">
          ${menu('Metrics')}
          <label>
            Smoothing <input type="range" name="smoothing" min="0" max="0.99" step="0.03" value="0" data-unset="0" />
          </label>
          ${choice('Steps', 'x', { linear: 'Linear', log: 'Log' })}
          ${choice('Values', 'y', { auto: 'Automatic', linear: 'Linear', log: 'Log' })}
          ${hasRepeats && choice('Repeats', 'repeats', { mean: 'Mean and range', apart: 'Apart' })}
          <button type="button" data-untick hidden>Untick all</button>
          <p class="quiet keys"></p>
        </div>
        <div class="drawing">${still && figuresMarkup(still.figures, still.columns)}</div>
      </div>
    </curve-charts>`,
  );
}

/** The curves of one trial or job, if it has reported anything more than once. */
export async function ownCurvesPanel(
  run: RunFolder,
  subject: Subject,
  site: Site,
  jobs = [subject.key],
): Promise<Content> {
  const read = await readCurves(run, [subject.key], site, () => jobs);
  const drawable = [...(read.curves.get(subject.key) ?? [])].filter(([, { steps }]) => steps.length > 1);
  if (drawable.length === 0) return undefined;
  const { names, first } = tellingFirst(
    drawable.map(([name]) => name),
    [run.spec.metric?.name],
    mostFirst,
  );
  const data = site.live
    ? { names, source: site.live.curvesUrl(run.name) }
    : held(read, names, first, mostPoints.ofOne);
  return curvesPanel({ ...data, first, subject, groups: [[subject]] });
}

/** What a report holds of the curves. */
export function held(
  read: ReadCurves,
  all: string[],
  first: string[],
  points: number,
): Pick<CurvesData, 'names' | 'source'> {
  const names = metricsWithin(read, all, points, first.length);
  return { names, source: only(read, names) };
}

/** The first of the `options` holds until another is chosen. */
function choice(label: string, name: string, options: Record<string, string>): Html {
  return html`<label>
    ${label}
    <select name="${name}" aria-label="${label}" data-unset="${Object.keys(options)[0]}">
      ${Object.entries(options).map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select>
  </label>`;
}
