import { condition } from '@temporalio/workflow';

const largestBatch = 1000;

/** Gathers the calls that are made while one is under way into the next, so that history grows by batches. */
export class Batcher<Item, Result> {
  /** A batch is under way. */
  isBusy = false;
  private readonly waiting: { item: Item; resolve: (result: Result) => void }[] = [];
  private isClosed = false;

  /** `send` answers with one result for each item, in order. */
  constructor(private readonly send: (items: Item[]) => Promise<Result[]>) {}

  /** A batch is under way, and no other is due after it. */
  get isSendingLast(): boolean {
    return this.isBusy && this.waiting.length === 0;
  }

  call(item: Item): Promise<Result> {
    return new Promise((resolve) => this.waiting.push({ item, resolve }));
  }

  async serve(): Promise<never> {
    for (;;) {
      await condition(() => this.waiting.length > 0 && !this.isClosed);
      const batch = this.waiting.splice(0, largestBatch);
      this.isBusy = true;
      const results = await this.send(batch.map(({ item }) => item)).finally(() => (this.isBusy = false));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
    }
  }

  /** Sends no more, and waits for the batch that is under way. */
  async close(): Promise<void> {
    this.isClosed = true;
    await condition(() => !this.isBusy);
  }
}
