import type { z } from 'zod';
import { UserError } from '../errors.js';

export type KeyPath = (string | number)[];

export interface Problem {
  path: KeyPath;
  /** Continues a sentence that starts with the key, and ends with the remedy. */
  message: string;
  line?: number;
}

const mostShown = 10;

export class SpecError extends UserError {
  constructor(source: string, problems: Problem[]) {
    const lines = [...new Set(problems.map((problem) => describe(source, problem)))];
    const more = lines.length > mostShown ? [`... and ${lines.length - mostShown} more`] : [];
    super([...lines.slice(0, mostShown), ...more].join('\n'));
  }
}

function describe(source: string, { path, line, message }: Problem): string {
  const key = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step.slice(0, 80)}`)).join('');
  return `${source}${line === undefined ? '' : `:${line}`}: ${key.slice(1) || 'the spec'} ${message}`;
}

/** Words for the complaints that zod makes by itself. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is missing. Add it.';
  return issue.expected === 'array' ? 'must be a list, such as [a, b].' : 'must be a map of "key: value" lines.';
}
