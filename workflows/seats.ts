/** Limits how many jobs run at once, first come first served. Jobs that are live from before a restart keep their seats. */
export class Seats {
  private readonly seated: Set<string>;
  private readonly waiting = new Map<string, () => void>();

  constructor(
    private readonly count: number,
    live: readonly string[],
  ) {
    this.seated = new Set(live);
  }

  async whileSeated<T>(key: string, job: () => Promise<T>): Promise<T> {
    if (!this.seated.has(key)) {
      await new Promise<void>((resolve) => {
        this.waiting.set(key, resolve);
        this.admit();
      });
    }
    const result = await job();
    this.vacate(key);
    return result;
  }

  vacate(key: string): void {
    this.seated.delete(key);
    this.admit();
  }

  private admit(): void {
    for (const [key, seat] of this.waiting) {
      if (this.seated.size >= this.count) return;
      this.waiting.delete(key);
      this.seated.add(key);
      seat();
    }
  }
}
