import { EventEmitter, once } from 'node:events';

/** Lets a polling loop sleep until it is due or has reason to look early. */
export class Alarm {
  private readonly bell = new EventEmitter().setMaxListeners(0);

  async sleep(ms: number, signal?: AbortSignal): Promise<void> {
    const timer = setTimeout(() => this.ring(), ms);
    await once(this.bell, 'ring', { signal }).finally(() => clearTimeout(timer));
  }

  ring(): void {
    this.bell.emit('ring');
  }
}
