export interface Sample {
  /** The report's place in its segment, from 0. */
  index: number;
  step?: number;
  value: number;
}

const mostStrides = 256;

/** Enough of a series to draw it, in bounded memory: the first report of each stride, and its first that is not finite. */
export class Outline {
  private readonly kept: Sample[] = [];
  private stride = 1;

  get samples(): readonly Sample[] {
    return this.kept;
  }

  /** Makes this the last report. */
  set({ index, step, value }: Sample): void {
    while ((this.kept.at(-1)?.index ?? -1) >= index) this.kept.pop();
    this.offer({ index, step, value });
    if (index < mostStrides * this.stride) return;
    this.stride *= 2;
    for (const sample of this.kept.splice(0)) this.offer(sample);
  }

  private offer(sample: Sample): void {
    const last = this.kept.at(-1);
    const beginsStride = !last || Math.floor(sample.index / this.stride) > Math.floor(last.index / this.stride);
    if (beginsStride || (Number.isFinite(last.value) && !Number.isFinite(sample.value))) this.kept.push(sample);
  }
}
