import { isBusy, type ProcessId } from '../../store/processes.js';

const suspectAfterSeconds = 4;
const hungAfterSeconds = 30;
/** A process that is computing, or waits for a core or a disk, may only be slow. So may one that is starting. */
const weights = { busy: 0.25, starting: 0.1 };

/** Measures a process's silence. It counts its own ticks, so time in which the whole host stood still does not count. */
export class Watchdog {
  private silentSeconds = 0;
  private hasAnswered = false;

  constructor(readonly id: ProcessId) {}

  get isSuspect(): boolean {
    return this.silentSeconds >= suspectAfterSeconds;
  }

  get isHung(): boolean {
    return this.silentSeconds >= hungAfterSeconds;
  }

  feed(): void {
    [this.silentSeconds, this.hasAnswered] = [0, true];
  }

  /** To be called once a second. */
  tick(): void {
    if (!this.hasAnswered) this.silentSeconds += weights.starting;
    else this.silentSeconds += this.silentSeconds >= suspectAfterSeconds && isBusy(this.id) ? weights.busy : 1;
  }
}
