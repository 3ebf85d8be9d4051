import { UserError } from '../domain/errors.js';
import { columns, formatMetrics, formatNumber, formatParams } from '../domain/format.js';
import { quote } from '../domain/jobs/shell.js';
import { hasEnded } from '../domain/lifecycle.js';
import { readCount } from '../kinds/counts.js';
import { handlerOf } from '../kinds/index.js';
import type { RankBy, Winner } from '../kinds/kind.js';
import { Home } from '../store/home.js';
import { answer, say, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';

export interface BestOptions extends RankBy, JsonOption {
  top?: string;
  path?: boolean;
  args?: boolean;
}

class NoWinner extends UserError {
  override readonly exitCode = 1;
}

export function best(name: string, options: BestOptions): void {
  const run = findRun(new Home(), name);
  const ranked = handlerOf(run).best?.(run, options);
  if (ranked === undefined)
    throw new UserError(
      `${run.name} is of kind ${run.spec.kind}, which has no winner. "longhaul export" gives its results.`,
    );
  const wanted = 'constraints' in run.spec && run.spec.constraints ? 'a score and keeps the constraints' : 'a score';
  if (ranked.length === 0)
    throw new NoWinner(`Nothing in ${run.name} has ${wanted}. "longhaul status ${run.name}" says how it stands.`);
  if (!hasEnded(run.journal.controls().phase)) say(`${run.name} has not ended, so its winner may change.`);

  const winners =
    options.top === undefined
      ? ranked.filter(({ front }, rank) => front ?? rank === 0)
      : ranked.slice(0, readCount(options.top, 1e9));
  const linesOf = options.path ? pathsOf : options.args ? argumentsOf : tableOf;
  answer(options, winners, () => linesOf(winners).join('\n'));
}

function pathsOf(winners: readonly Winner[]): string[] {
  return winners.map(({ trial, path, lost }) => {
    if (lost) throw new NoWinner(`${trial} was best, but ${path} is ${lost}. "--top 5" without --path lists the next.`);
    return path;
  });
}

function argumentsOf(winners: readonly Winner[]): string[] {
  return winners.map(({ args }) => {
    if (args === undefined) throw new UserError("Only a sweep's winner has arguments. --path gives the model.");
    return args.map(quote).join(' ');
  });
}

function tableOf(winners: readonly Winner[]): string[] {
  return columns(
    winners.map(({ trial, value, values, n, sd, se, args, params, path, lost }) => {
      const spread =
        typeof sd === 'number' ? ` ± ${formatNumber(sd)}` : se === undefined ? '' : ` (SE ${se.toFixed(0)})`;
      const score = `${values ? formatMetrics(values) : formatNumber(value) + spread}${n === undefined ? '' : ` (n=${n})`}`;
      return [trial, score, args ? formatParams(params) : `${path}${lost ? ` (${lost})` : ''}`];
    }),
  );
}
