/** One job's fields, as `scontrol show job` names them. Those that it shows as unset are left out. */
export type JobRecord = Partial<Record<string, string>>;

/** scontrol quotes nothing, but gives each of these a line of its own. */
const freeText = /^(Command|WorkDir|Std(?:Err|In|Out)|\w*Comment|SubmitLine|Extra)=(.*)$/s;
const unset = ['', '(null)', 'N/A'];

export function parseJobRecords(output: string): JobRecord[] {
  return output
    .replaceAll('\r\n', '\n')
    .split(/(?:^|\n\s*\n)\s*(?=JobId=)/)
    .filter((record) => record.startsWith('JobId='))
    .map(parseRecord);
}

function parseRecord(text: string): JobRecord {
  // Every line but the first is indented, so one that is not goes on with the value before it.
  const [first = '', ...lines] = text.trimEnd().split(/\n[ \t]+/);
  const [, ids = first, name = ''] = /^(.*?) (?:Job)?Name=(.*)$/s.exec(first) ?? [];
  const fields = [...pairs(ids), ['JobName', name], ...lines.flatMap(fieldsOfLine)];
  // The first of each name counts: what users write, and could make look like a field, comes after the real ones.
  const record = Object.fromEntries(fields.reverse()) as Record<string, string>;
  return Object.fromEntries(Object.entries(record).filter(([, value]) => !unset.includes(value)));
}

function fieldsOfLine(line: string): string[][] {
  const whole = freeText.exec(line);
  return whole ? [whole.slice(1)] : pairs(line);
}

function pairs(line: string): string[][] {
  return [...line.matchAll(/([^\s=]+)=(.*?)(?=\s+[^\s=]+=|\s*$)/g)].map((match) => match.slice(1));
}

/** Seconds from any of Slurm's forms: M, M:S, H:M:S, D-H, D-H:M or D-H:M:S. UNLIMITED, INVALID and the like give none. */
export function parseSlurmTime(written = ''): number | undefined {
  const [, days, clock] = /^(?:(\d+)-)?(\d+(?::\d+){0,2})$/.exec(written) ?? [];
  const parts = clock?.split(':').map(Number) ?? [];
  const units = days !== undefined || parts.length === 3 ? [3600, 60, 1] : [60, 1];
  return parts.reduce((sum, part, index) => sum + part * (units[index] ?? 0), Number(days ?? 0) * 86_400) || undefined;
}

/** Mebibytes from `500`, `500M` or `1.50G`. */
export function parseSlurmSize(written = ''): number {
  const [, amount = 0, unit = 'M'] = /^(\d+(?:\.\d+)?)([KMGTP])?/.exec(written) ?? [];
  return Math.ceil(Number(amount) * 1024 ** ('KMGTP'.indexOf(unit) - 1));
}

export interface GenericResource {
  name: string;
  type?: string;
  count: number;
}

/** Reads `gpu:4`, `gres:gpu:a100:4`, `gres/gpu:4`, `gres/gpu=4` and `gpu:a100`, separated by commas. */
export function parseGenericResources(list = ''): GenericResource[] {
  return list.split(',').flatMap((entry) => {
    const [name = '', ...rest] = entry.replace(/^gres[:/]|\(.*/g, '').split(/[:=]/);
    const count = /^\d+$/.test(rest.at(-1) ?? '') ? Number(rest.pop()) : 1;
    return name === '' || count === 0 ? [] : { name, type: rest[0], count };
  });
}
