import { naturalOrder } from '../text.js';
import { modelKey } from './keys.js';

/** A file that had settled, as it was when it was digested. */
export interface ModelFile {
  path: string;
  stem: string;
  digest: string;
  /** Its size, times and inode. While these stay the same, it need not be read again. */
  stamp: string;
}

export type Loss = 'deleted' | 'overwritten';

/** One content at one path. Other content at that path is another model, so their results cannot mix. */
export interface Model extends ModelFile {
  key: string;
  /** Its stem or, if an earlier model has that, its stem and the start of its digest. */
  name: string;
  lost?: Loss;
}

export type Sighting = ({ type: 'seen' } & ModelFile) | { type: 'lost'; key: string; why: Loss };

/** Every model that a run has known, in the order of finding. */
export class Roster {
  constructor(readonly models: Model[] = []) {}

  get present(): Model[] {
    return this.models.filter(({ lost }) => lost === undefined);
  }

  named(name: string): Model | undefined {
    return this.models.find((model) => model.name === name);
  }

  withKey(key: string): Model | undefined {
    return this.models.find((model) => model.key === key);
  }

  apply(sighting: Sighting): void {
    if (sighting.type === 'lost') return void Object.assign(this.withKey(sighting.key) ?? {}, { lost: sighting.why });
    const { path, stem, digest, stamp } = sighting;
    const known = this.models.find((model) => model.path === path && model.digest === digest);
    if (known) return void Object.assign(known, { stamp, lost: undefined });
    const key = modelKey(this.models.length + 1);
    const name = [stem, `${stem}@${digest.slice(0, 8)}`].find((name) => !this.named(name)) ?? `${stem}@${key}`;
    this.models.push({ key, name, path, stem, digest, stamp });
  }

  toJSON(): Model[] {
    return this.models;
  }
}

/** Oldest first: by the number that the regular expression finds, if any, and then by name. Equals keep their order. */
export function oldestFirst<T extends { stem: string }>(models: readonly T[], number?: string): T[] {
  const numbers = new Map(models.map(({ stem }) => [stem, numberIn(stem, number) ?? -1]));
  return models.toSorted((a, b) => numbers.get(a.stem)! - numbers.get(b.stem)! || naturalOrder(a.stem, b.stem));
}

export function numberIn(stem: string, pattern: string | undefined): number | undefined {
  const match = pattern === undefined ? null : new RegExp(pattern).exec(stem);
  const number = parseFloat(match?.[1] ?? match?.[0] ?? '');
  return Number.isFinite(number) ? number : undefined;
}
