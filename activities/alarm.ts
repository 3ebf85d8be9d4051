/** Lets a polling loop sleep until it is due or has reason to look early. */
export class Alarm {
  private readonly sleepers = new Set<() => void>();

  sleep(ms: number, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', wake);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      signal?.addEventListener('abort', wake);
      this.sleepers.add(wake);
    });
  }

  ring(): void {
    for (const wake of this.sleepers) wake();
  }
}
