/** Where reports come from. Of two that give the same name, the earlier in this list counts. */
export const sourceKinds = ['metrics', 'file', 'wandb', 'trainer', 'mlflow', 'tensorboard', 'pattern', 'log'] as const;

export type SourceKind = (typeof sourceKinds)[number];

/** Whatever is left out is that of the file which holds the row. */
export interface Source {
  kind?: SourceKind;
  /** A TensorBoard folder. */
  folder?: string;
  /** One of several trainings in a job: a W&B or MLflow run, a fit, a fold. */
  run?: string;
  /** The run counts only for names that the job's own runs do not give. */
  isSide?: boolean;
  /** The values were assigned to W&B's summary, and not logged. */
  isSummary?: boolean;
}

/** `split` is the part of the data that the line speaks of, such as `val`. */
export type Entry = [name: string, value: number, split?: string];

/** What one line, call or event reported. */
export interface Row {
  entries: Entry[];
  step?: number;
  epoch?: number;
  source?: Source;
  /** A name that comes again at this step replaces its value, as in W&B. */
  mergesSteps?: boolean;
  /** Rows of one pass over the data hold its running averages, and each replaces the one before. */
  pass?: number;
  /** It may be a dump of settings, and no result. */
  mayBeEcho?: boolean;
  notes?: Notes;
}

/** What a file says beside its numbers. */
export interface Notes {
  /** What the script gave to W&B's `finish`. */
  exitCode?: number;
  /** The script has called W&B's `mark_preempting`. */
  isPreempting?: boolean;
  /** The numbers that argparse or Hydra handed to the script. */
  settings?: Record<string, number>;
  /** Something was not read, and why. */
  warning?: string;
  /** The name that `warning` is about, if its series cannot be trusted. */
  spoils?: string;
}

/** Turns the bytes of one file into rows, however they are cut into chunks. */
export interface Decoder {
  push(chunk: Uint8Array): Row[];
  /** The rows that remain, once nothing more will be written. */
  end(): Row[];
}

const stepName =
  /^(?:(?:trainer|train|time)\/)?(?:(?:global|train)[_ ])?(?:_?step|it|iter|iteration|num_updates|total_timesteps)$/i;
const epochName = /^(?:train\/)?(?:epoch|ep)$/i;

export const splitWord = /^(?:train(?:ing)?|val(?:id(?:ation|ating)?)?|test(?:ing)?|eval(?:uation|uating)?|dev)$/i;

export type Counter = 'step' | 'epoch' | 'fold';

/** Whether a name tells where training stands, rather than how well it goes. */
export function counterOf(name: string): Counter | undefined {
  if (stepName.test(name)) return 'step';
  return epochName.test(name) ? 'epoch' : /^fold$/i.test(name) ? 'fold' : undefined;
}

export function setCounter(row: Row, counter: Counter, value: number): void {
  if (!Number.isFinite(value)) return;
  if (counter !== 'fold') row[counter] ??= value;
  else row.source = { ...row.source, run: `${row.source?.run ?? ''} fold ${value}`, isSide: true };
}

/** A field of a record that holds no number. */
export type Text = [name: string, text: string];

/** pandas leaves the column of its index unnamed. */
const partField = /^(?:dataset|subset|split|task|class|label|category|language|)$/i;
const nameField = /^(?:metric(?:[_ ]name)?|name|key|tag)$/i;

/** The row of a record with named fields. A text such as `"split": "val"` or `"class": "cat"` says what its numbers are of. */
export function rowOf(numbers: Entry[], texts: readonly Text[] = [], row: Omit<Row, 'entries'> = {}): Row {
  const parts = texts.filter(([name, text]) => text !== '' && (partField.test(name) || splitWord.test(text)));
  const split = parts.map(([, text]) => text).join(' ');
  const metric = texts.find(([name]) => nameField.test(name))?.[1];
  const made = { ...row, entries: numbers };
  for (const entry of numbers) {
    if (metric && /^value$/i.test(entry[0])) entry[0] = metric;
    const counter = counterOf(entry[0]);
    if (counter) setCounter(made, counter, entry[1]);
    else if (split !== '') entry[2] ??= split;
  }
  return made;
}
