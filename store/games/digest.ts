import { createHash, hash } from 'node:crypto';
import type { FinishedGame } from '../../domain/games/record.js';
import type { GameSource } from '../../domain/games/sources.js';
import { fingerprintLength } from '../../domain/ratings/repeats.js';

const blockSize = 16_384;

/** Equal for games with the same opening position and moves. A game with no moves has none. */
export function fingerprintOf({ play }: FinishedGame): string | undefined {
  return play && hash('sha256', play, 'base64').slice(0, fingerprintLength);
}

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
  /** Hashed in blocks, because a call costs more than hashing a short game does. */
  #unhashed = '';

  constructor(private readonly known: KnownSources) {}

  add(text: string): void {
    this.#unhashed += `${text}\0`;
    if (this.#unhashed.length > blockSize) this.#flush();
    this.games++;
    if (this.games === 1) this.firstGameDigest = this.current();
    if (!this.known.lengths.has(this.games)) return;
    const digest = this.current();
    if (this.known.digests.has(digest)) this.beginsWith.add(digest);
  }

  current(): string {
    this.#flush();
    return this.#hash.copy().digest('hex');
  }

  #flush(): void {
    this.#hash.update(this.#unhashed);
    this.#unhashed = '';
  }
}
