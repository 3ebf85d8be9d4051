import { basename, dirname, parse } from 'node:path';
import picomatch from 'picomatch';
import { isDynamicPattern } from 'tinyglobby';
import { groupBy } from '../../domain/collections.js';

/**
 * Names each model by the part of its path that differs: the steps that its pattern's wildcards stand for, so that a name
 * does not depend on which others exist yet. Where that gives two one name, the other steps that differ are added.
 */
export function modelNames(paths: readonly string[], patterns: readonly string[]): string[] {
  const models = paths.map((path) => {
    const steps = path.replace(/\/$/, '').split('/');
    const pattern = patterns.find((pattern) => picomatch.isMatch(steps.join('/'), pattern, { dot: true })) ?? '';
    return { steps, stem: path.endsWith('/') ? basename(path) : parse(path).name, named: wildSteps(steps, pattern) };
  });
  const nameOf = ({ steps, stem, named }: (typeof models)[number]): string =>
    [...steps.slice(0, -1), stem].filter((_, index) => named.includes(index)).join('/') || stem;

  const names = new Map(models.map((model) => [model, nameOf(model)]));
  for (const twins of groupBy(models, nameOf).filter(({ length }) => length > 1)) {
    for (const model of twins) {
      const { steps, named } = model;
      const isShared = (step: string, index: number): boolean =>
        twins.every((other) => other.steps[index] === step || other.steps.at(index - steps.length) === step);
      const differing = steps.flatMap((step, index) => (isShared(step, index) ? [] : index));
      // Files that differ only in their endings keep them.
      const stem = differing.includes(steps.length - 1) ? (steps.at(-1) as string) : model.stem;
      names.set(model, nameOf({ steps, stem, named: [...named, ...differing] }));
    }
  }
  return [...names.values()];
}

/** The places of the steps that no plain step of the pattern accounts for. */
function wildSteps(steps: readonly string[], pattern: string): number[] {
  const wild = pattern.split('/').map((step) => step !== '' && isDynamicPattern(step));
  const [first, fromEnd] = [wild.indexOf(true), wild.length - wild.lastIndexOf(true)];
  const isWild = (index: number): boolean =>
    pattern.includes('**') ? index >= first && index <= steps.length - fromEnd : wild[index] === true;
  return [...steps.keys()].filter(isWild);
}

/** The names of the run folder's first format: a file's stem, or its folder's name where a pattern fixes the file's. */
export function plainStems(paths: readonly string[], patterns: readonly string[]): string[] {
  const fixedNames = patterns.filter((pattern) => isDynamicPattern(pattern)).map((pattern) => basename(pattern));
  return paths.map((path) => (fixedNames.includes(basename(path)) ? basename(dirname(path)) : parse(path).name));
}
