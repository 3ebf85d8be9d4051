import type { RE2JS } from 're2js';
import { messageOf } from '../errors.js';
import { lazy } from '../lazy.js';
import { field, FieldError, readText } from './fields.js';

const re2 = lazy<{ RE2JS: typeof RE2JS }>('re2js');

/** A path that is the job's own: one that all jobs share would give each the others' numbers. */
export const metricsPath = field((value) => {
  const path = readText(value);
  if (/\$\{(envvar:|interpreter\})/.test(path))
    throw new FieldError("has a macro that only the job's own shell can fill in. Write the path out.");
  const leavesOut = path.startsWith('/') || path.split('/').includes('..');
  if (path === '' || (leavesOut && !path.includes('${')))
    throw new FieldError('must be a path within ${out}, or one that a macro such as ${trial_dir} makes its own.');
  return path;
});

/** RE2 takes time in proportion to the line, whatever the pattern. It reads `(?P<name>` and `(?<name>` alike. */
export function compilePattern(source: string): RE2JS {
  const engine = re2().RE2JS;
  let pattern: RE2JS;
  try {
    pattern = engine.compile(source, engine.LOOKBEHINDS);
  } catch (error) {
    // What follows the cause quotes the pattern.
    const cause = messageOf(error).replace(/^error parsing regexp: |: `.*/gs, '');
    throw new FieldError(
      `is not a regular expression (${cause}). Write one such as 'BLEU = (?P<bleu>[\\d.]+)', in single quotes, with no lookahead and no backreference.`,
    );
  }
  if (Object.keys(pattern.namedGroups()).length > 0) return pattern;
  throw new FieldError("has no named group. Name each number that it finds, as in 'BLEU = (?P<bleu>[\\d.]+)'.");
}

export const metricsPattern = field((value) => compilePattern(readText(value)).pattern());
