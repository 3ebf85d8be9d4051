import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parsePythonJson } from '../../../domain/json.js';
import { median } from '../../../domain/math/statistics.js';
import { valueKey } from '../../../domain/search/space/value-key.js';
import { checkSpec } from '../../../domain/spec/index.js';
import type { SweepSpec } from '../../../domain/spec/sweep.js';
import type { Params, Value, ValueMap } from '../../../domain/values.js';

export type Goal = { name: string; goal: 'minimize' | 'maximize' };
type Parameter = { values?: Value[]; distribution?: string; min?: number | bigint; max?: number | bigint };

/** A task's file. Whole numbers are read as bigint, as they are in a sweep file. */
interface Table {
  name: string;
  family: string;
  sibling: string;
  metric: Goal;
  objectives?: Goal[];
  parameters: Record<string, Parameter>;
  full_training: bigint;
  rows: { params: Params; curve: (number | bigint | null)[]; objectives?: (number | bigint)[] }[];
}

export interface Row {
  /** A loss for each report, or null where training failed. */
  curve: (number | null)[];
  /** The final loss of each of the task's objectives. */
  losses?: number[];
}

const worstRegret = 2;
const tie = 1e-9;

/** A tuning task as a table: each row is one setting, with the learning curve that it gave. */
export class Task {
  readonly rows: readonly Row[];
  /** The number of reports in a typical training. */
  readonly fullTraining: number;
  private readonly places: readonly number[][];
  private readonly best: number;
  private readonly typical: number;

  constructor(readonly table: Table) {
    this.rows = table.rows.map(({ curve, objectives }) => ({
      curve: curve.map((value) => (value === null ? null : lossOf(value, table.metric))),
      losses: objectives?.map((value, index) => lossOf(value, table.objectives![index]!)),
    }));
    this.fullTraining = Number(table.full_training);
    this.places = table.rows.map(({ params }) => this.place(params));
    const bests = this.rows.map(({ curve }) => Math.min(...curve.map((loss) => loss ?? Infinity)));
    this.best = Math.min(...bests);
    this.typical = median(bests);
  }

  /** The spec of a sweep over the task's parameters, with these keys, as `longhaul run` would freeze it. */
  spec(keys: ValueMap): SweepSpec {
    const { parameters, name } = this.table;
    return checkSpec({ command: 'true', parameters, ...keys }, `${name}.yaml`) as SweepSpec;
  }

  /** Takes the row nearest to the point, of those not yet `used`. The first wins a tie. */
  takeRow(params: Params, used: Set<number>): Row {
    const place = this.place(params);
    let nearest = { row: -1, distance: Infinity };
    this.places.forEach((other, row) => {
      let distance = 0;
      for (let axis = 0; axis < place.length; axis++) distance += (place[axis]! - other[axis]!) ** 2;
      if (distance < nearest.distance - tie && !used.has(row)) nearest = { row, distance };
    });
    used.add(nearest.row);
    return this.rows[nearest.row]!;
  }

  /** 0 for the table's best loss, and 1 for its median row's. */
  regret(loss: number): number {
    return Math.min(worstRegret, (loss - this.best) / (this.typical - this.best));
  }

  private place(params: Params): number[] {
    return Object.entries(this.table.parameters).map(([name, { values, distribution = '', min, max }]) => {
      if (values) return (values.map(valueKey).indexOf(valueKey(params[name]!)) + 0.5) / values.length;
      const warp = (value: unknown): number => (distribution.includes('log') ? Math.log(Number(value)) : Number(value));
      return (warp(params[name]) - warp(min)) / (warp(max) - warp(min));
    });
  }
}

function lossOf(value: number | bigint, { goal }: Goal): number {
  return goal === 'maximize' ? -Number(value) : Number(value);
}

/** The tasks in a folder of gzipped JSON files, in the order of their files' names. */
export function readTasks(folder: string): Task[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.json.gz'));
  if (files.length === 0) throw new Error(`${folder} holds no task. Name a folder of NAME.json.gz files.`);
  const textOf = (file: string): string => gunzipSync(readFileSync(join(folder, file))).toString();
  return files.sort().map((file) => new Task(parsePythonJson(textOf(file)) as unknown as Table));
}
