import { createHash } from 'node:crypto';
import type { GameSource } from '../../domain/games/sources.js';

/** The sources seen so far, as far as is needed to recognise one at the start of another file. */
export class KnownSources {
  readonly lengths = new Set<number>();
  readonly digests = new Set<string>();

  add({ games, digest }: GameSource): void {
    this.lengths.add(games);
    this.digests.add(digest);
  }
}

/** Digests a file's games and not its bytes, so a change of encoding or a half-written last game makes no difference. */
export class GamesDigest {
  readonly beginsWith = new Set<string>();
  games = 0;
  firstGameDigest = '';
  readonly #hash = createHash('sha256');

  constructor(private readonly known: KnownSources) {}

  add(text: string): void {
    this.#hash.update(`${text}\0`);
    this.games++;
    if (this.games === 1) this.firstGameDigest = this.current();
    if (!this.known.lengths.has(this.games)) return;
    const digest = this.current();
    if (this.known.digests.has(digest)) this.beginsWith.add(digest);
  }

  current(): string {
    return this.#hash.copy().digest('hex');
  }
}
