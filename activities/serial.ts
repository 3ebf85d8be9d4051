/** Runs tasks one after another, whether or not the earlier ones succeeded. */
export class Serial {
  private last: Promise<unknown> = Promise.resolve();

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(task);
    this.last = result.catch(() => undefined);
    return result;
  }

  /** Waits for the tasks so far. */
  async idle(): Promise<void> {
    await this.last;
  }
}
