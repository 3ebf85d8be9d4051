import { counterOf, splitWord, type Row, type Source } from '../../row.js';
import { splitIn } from './names.js';

/** Such as `--- Validation ---` or `Test results:`, and not `Loading test data`. */
const title =
  /^[\s=*#[-]{0,80}(?:(?:running|starting) )?([a-z]{3,10})(?: (?:results|metrics|set|phase|model))?[\s=*#\].:-]{0,80}$/i;

/** Carries what a line says by itself, such as `Epoch 2/10`, `Fold 3` or `Validation`, to the results under it. */
export class Headings {
  private epoch?: number;
  private fold?: Source;
  private heldOut?: string;
  /** A script that announces its training too has said where each part ends. Otherwise only the next line is sure. */
  private announcesTraining = false;
  private heldOutLasts = false;

  /** Completes the row of a line. */
  apply(text: string, row: Row): void {
    const hasResults = row.entries.some(([name]) => !counterOf(name));
    if (row.epoch !== undefined && row.epoch !== this.epoch) this.heldOut = undefined;
    this.epoch = row.epoch ??= this.epoch;
    if (!hasResults) return this.note(text, row);

    row.source ??= this.fold;
    if (this.heldOut === undefined) return;
    for (const entry of row.step === undefined ? row.entries : [])
      if (!counterOf(entry[0]) && splitIn(entry[0].replace(/[_/.-]/g, ' ')) === undefined) entry[2] ??= this.heldOut;
    if (!this.heldOutLasts) this.heldOut = undefined;
  }

  private note(text: string, { source }: Row): void {
    this.fold = source ?? this.fold;
    const split = title.exec(text)?.[1] ?? '';
    if (!splitWord.test(split)) return;
    const isTraining = /^train/i.test(split);
    this.heldOut = isTraining ? undefined : split;
    [this.heldOutLasts, this.announcesTraining] = [this.announcesTraining, isTraining];
  }
}
