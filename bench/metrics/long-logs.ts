import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { longestLine } from '../../metrics/decoders/lines.js';
import { MetricsReader } from '../../metrics/reader.js';
import { secondsFor, type Service, type Workbench } from '../core/workbench.js';

/** Under early stopping and after a short trial, so that the log's curve is kept and compared as well as scored. */
export async function longLogs(bench: Workbench): Promise<void> {
  const { workerPid } = await bench.longhaul<Service>('up');
  for (const lines of [1e6, 1e7]) {
    const [name, log] = [`log-${lines}`, join(bench.dir, 'train.log')];
    writeLog(log, lines);
    const spec = bench.spec(name, {
      method: 'grid',
      metric: { name: 'val_loss' },
      early_terminate: { type: 'asha' },
      parameters: { n: { values: [1, lines] } },
      concurrency: 1,
      command: ['head', '-n', '${params.n}', log],
    });
    const scoring = await secondsFor(() => bench.longhaul('run', spec));
    const worker = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${workerPid}/status`, 'utf8'))?.[1]) / 1024;

    const report = ['report', `${name}-spec`, '--out', join(bench.dir, 'report.html')];
    let peak = 0;
    const reporting = await secondsFor(async () => (peak = await bench.peakMegabytes(...report)));
    console.log(
      `${lines} lines: scored in ${scoring.toFixed(1)} s with the worker at ${worker.toFixed(0)} MB; ` +
        `report ${reporting.toFixed(1)} s and ${peak.toFixed(0)} MB`,
    );
    rmSync(log);
  }
}

function writeLog(path: string, lines: number): void {
  const line = (step: number): string =>
    `step=${step} train_loss=${(1 / (step + 1)).toFixed(8)} val_loss=${(2 + Math.sin(step)).toFixed(6)} lr=0.001\n`;
  for (let first = 0; first < lines; first += 10_000)
    appendFileSync(path, Array.from({ length: 10_000 }, (_, index) => line(first + index)).join(''));
}

const repeated = [
  '1',
  ' ',
  'a',
  'a ',
  'a=1 ',
  'a 1 ',
  'x=1,',
  '|',
  '(',
  'A(b=',
  '{"a":',
  '\\"',
  "'",
  '[',
  '1,',
  '\r',
  '50%|',
  '1it [00:01,1s/it',
];

/** The slowest of many lines that each repeat one piece, at two lengths. A linear reader takes ten times as long for the longer. */
export async function oddLines({ dir }: Workbench): Promise<void> {
  for (const ending of ['log', 'json', 'csv']) {
    const slowest: string[] = [];
    for (const length of [longestLine / 10, longestLine]) {
      let worst = { ms: 0, piece: '' };
      for (const piece of repeated) {
        const path = join(dir, `line.${ending}`);
        writeFileSync(path, `a,b\n1,2\n{"a": x=${piece.repeat(length / piece.length - 20)}x}\n`);
        const reader = new MetricsReader({ patterns: [String.raw`(?P<x>[\d.]+) points`] });
        const ms = 1000 * (await secondsFor(() => reader.read([{ path, kind: 'log', attempt: 1 }], () => true)));
        if (ms > worst.ms) worst = { ms, piece };
      }
      slowest.push(`${worst.ms.toFixed(0)} ms (${JSON.stringify(worst.piece)})`);
    }
    console.log(`The slowest line of 0.1 and of 1 MiB in a .${ending} file: ${slowest.join(' and ')}`);
  }
}
