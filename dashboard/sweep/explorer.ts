import { widths } from '../charts/plot.js';
import { readCurves } from '../curves.js';
import { spell } from '../explore/filter.js';
import { parallelChart, type ParallelData } from '../explore/parallel-chart.js';
import { select, type Selection } from '../explore/selection.js';
import { chooseSubjects } from '../explore/subjects.js';
import { html, jsonScript, type Content, type Html } from '../html.js';
import { empty, panel } from '../parts/blocks.js';
import { curvesPanel, held, mostPoints, type CurvesPanel } from '../parts/curves.js';
import { sortableTable } from '../parts/table.js';
import { reportingJobs } from './progress.js';
import { trialTable, type Trials } from './trial-table.js';

/** The curves, the parallel coordinates and the table, which show one choice of trials between them. */
export async function explorerPanels(trials: Trials, axes: ParallelData, charted: string[]): Promise<Content> {
  const { run, site, rows, names } = trials;
  if (rows.length === 0) return panel('Trials', empty('No trial has been drawn.'));
  const table = trialTable(trials);
  // A report is drawn once here too, for a reader without scripts.
  const still = site.live ? undefined : select(table, new URLSearchParams());
  const source = site.live
    ? { names, source: site.live.curvesUrl(run.name) }
    : await heldCurves(trials, charted, still);
  const example = `completed ${spell(run.spec.metric?.name ?? 'time')}<0.5`;
  return [
    curvesPanel({ ...source, first: charted, hasRepeats: table.columns.some(({ role }) => role === 'point') }),
    axes.parameters.length > 0 && names.length > 0 && parallelPanel(axes, still),
    panel('Trials', sortableTable(table, { example }), { note: 'Tick trials to compare their curves', isMain: true }),
  ];
}

/** A report has the curves that it opens with, and those of the trials that it has pages for. */
async function heldCurves(
  { run, site, rows, names }: Trials,
  charted: string[],
  still?: Selection,
): Promise<Omit<CurvesPanel, 'first'>> {
  const groups = still ? chooseSubjects(still, new URLSearchParams()) : [];
  const paged = rows.flatMap(({ trial }) => (site.jobUrl(run.name, trial) ? trial : []));
  const keys = [...new Set([...groups.flat().map(({ key }) => key), ...paged])];
  const read = await readCurves(run, keys, site, (key) => reportingJobs(run, key));
  return { ...held(read, names, charted, mostPoints.ofAll), groups };
}

function parallelPanel(data: ParallelData, still?: Selection): Html {
  const chart = still && parallelChart(still, { ...data, metrics: data.first }, widths[12]).markup;
  return panel(
    'Parallel coordinates',
    html`<parallel-coordinates>
      ${jsonScript(data)}
      <div data-own>
        <div class="toolbar">
          <span class="quiet">Drag along an axis to filter the table and the curves</span>
          <button type="button" data-clear hidden>Clear the filter</button>
          <p class="quiet keys"></p>
        </div>
        <div class="drawing scroll">${chart}</div>
      </div>
    </parallel-coordinates>`,
  );
}
