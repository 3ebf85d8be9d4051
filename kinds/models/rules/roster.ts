import { naturalOrder } from '../../../domain/text.js';

/** A file that had settled, as it was when it was digested. */
export interface ModelFile {
  path: string;
  stem: string;
  /** Empty for a file that has never been readable, or that was deleted before it could be read. */
  digest: string;
  /** Its size, times and inode. While these stay the same, it need not be read again. */
  stamp: string;
}

export type Loss = 'deleted' | 'overwritten' | 'unreadable';

/** One content at one path. Other content at that path is another model, so their results cannot mix. */
export interface Model extends ModelFile {
  key: string;
  /** Its stem or, if an earlier model has that, its stem and the start of its digest. */
  name: string;
  lost?: Loss;
}

export type ModelEvent =
  | ({ type: 'seen' } & ModelFile)
  /** It was deleted before it had settled, or while it was being digested. */
  | ({ type: 'missed' } & ModelFile)
  | { type: 'lost'; key: string; why: Loss };

function wasMissed({ digest, lost }: Model): boolean {
  return digest === '' && lost === 'deleted';
}

/** Models are numbered as they are found. A model's name comes from outside, so it is never a key. */
export function modelKey(number: number): string {
  return `model-${String(number).padStart(4, '0')}`;
}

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

  unreadableAt(path: string): Model | undefined {
    return this.models.find((model) => model.path === path && model.lost === 'unreadable');
  }

  apply(sighting: ModelEvent): void {
    if (sighting.type === 'lost') return void Object.assign(this.withKey(sighting.key) ?? {}, { lost: sighting.why });
    const { path, stem, digest, stamp } = sighting;
    const lost = sighting.type === 'missed' ? 'deleted' : digest === '' ? 'unreadable' : undefined;
    const withDigest = (wanted: string): Model | undefined =>
      this.models.find((model) => model.path === path && model.digest === wanted && !wasMissed(model));
    const known = withDigest(digest) ?? withDigest('');
    const unread = this.unreadableAt(path);
    if (unread && unread !== known) unread.lost = 'overwritten';
    if (known) return void Object.assign(known, { digest, stamp, lost });
    const key = modelKey(this.models.length + 1);
    const name = [stem, `${stem}@${digest.slice(0, 8) || key}`].find((name) => !this.named(name)) ?? `${stem}@${key}`;
    this.models.push({ key, name, path, stem, digest, stamp, lost });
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
  // A folder's number, such as a seed's, counts only if the file has none.
  const find = (text: string): RegExpExecArray | null =>
    pattern === undefined ? null : new RegExp(pattern).exec(text);
  const match = find(stem.slice(stem.lastIndexOf('/') + 1)) ?? find(stem);
  const number = parseFloat(match?.[1] ?? match?.[0] ?? '');
  return Number.isFinite(number) ? number : undefined;
}
