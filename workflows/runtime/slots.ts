/** Limits how many jobs run at once, first come first served. Jobs that are live from before a restart keep their slots. */
export class Slots {
  private readonly holders: Set<string>;
  private readonly waiting = new Map<string, () => void>();

  constructor(
    private readonly count: number,
    live: readonly string[],
  ) {
    this.holders = new Set(live);
  }

  async whileHolding<T>(key: string, job: () => Promise<T>): Promise<T> {
    if (!this.holders.has(key)) {
      await new Promise<void>((resolve) => {
        this.waiting.set(key, resolve);
        this.admit();
      });
    }
    const result = await job();
    this.release(key);
    return result;
  }

  release(key: string): void {
    this.holders.delete(key);
    this.admit();
  }

  private admit(): void {
    for (const [key, grant] of this.waiting) {
      if (this.holders.size >= this.count) return;
      this.waiting.delete(key);
      this.holders.add(key);
      grant();
    }
  }
}
