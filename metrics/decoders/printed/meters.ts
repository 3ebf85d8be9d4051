import { numberText } from '../number.js';
import { splitIn } from './names.js';

const progress = /\[ {0,12}(\d{1,12}) ?\/ ?(\d{1,12})\]/;
/** A batch's value, and then the average of the pass so far. */
const meter = new RegExp(String.raw`(?<=[\s:=])${numberText}%? \( {0,12}(${numberText})%?\)`, 'g');
const mostKinds = 100;

/** Reads the lines of an `AverageMeter`, such as `Test: [40/78] Acc@1 93.7 (61.2)`. One batch's luck is no result. */
export class Meters {
  private readonly latest = new Map<string, { batch: number; pass: number }>();
  private passes = 0;

  /** The line with only its averages, and the pass over the data that they are of. Undefined for any other line. */
  read(line: string): { text: string; pass: number } | undefined {
    const [whole, batch, total] = (line.includes(' (') && progress.exec(line)) || [];
    const text = whole === undefined ? line : line.replace(meter, '$1');
    if (whole === undefined || text === line) return undefined;

    const kind = `${splitIn(line)} ${total}`;
    const before = this.latest.get(kind);
    const pass = before && Number(batch) > before.batch ? before.pass : ++this.passes;
    if (this.latest.size >= mostKinds) this.latest.clear();
    this.latest.set(kind, { batch: Number(batch), pass });
    return { text: text.replace(whole, ' | '), pass };
  }
}
