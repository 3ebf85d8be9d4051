import { ExpressionError, parseExpression, type Scope } from '../../../domain/expression.js';
import { matchName } from '../../../domain/metrics/names.js';
import { scoreOf, type Stats } from '../../../domain/metrics/stats.js';
import type { Objectives } from '../../../domain/spec/objectives.js';
import { lookUp, type Params } from '../../../domain/values.js';
import type { TrialResult } from './trial.js';

/** What a trial has reported: each metric in brief, and what it was at the scoring step. */
export interface Reports {
  stats: Stats;
  atBest: Record<string, number>;
}

/** Why a trial cannot be judged. */
export interface Gap {
  /** A name that it never reported. */
  missing?: string;
  /** Something that will be as wrong in every other trial. */
  ambiguity?: string;
  flaw?: string;
}

export type Judgement = Pick<TrialResult, 'values' | 'violations' | 'warnings'> & { gap?: Gap };

/** The value of each of several metrics, and how far each constraint is from being kept. */
export function judge(reports: Reports, params: Params, { metric, metrics, constraints }: Objectives): Judgement {
  const reader = new Reader(reports, params);
  const values = metrics?.flatMap(({ name, goal, summary }): [string, number][] => {
    const value = reader.reported(name, name === metric?.name ? undefined : summary && { goal, summary });
    if (value === undefined) reader.gap.missing ??= name;
    return value === undefined ? [] : [[name, value]];
  });
  const violations = constraints?.map((text) => reader.violation(text));
  const isWhole = Object.keys(reader.gap).length === 0;
  return {
    values: values && Object.fromEntries(values),
    violations: isWhole ? (violations as number[] | undefined) : undefined,
    warnings: reader.warnings,
    gap: isWhole ? undefined : reader.gap,
  };
}

const summaryEnding = /\.(min|max|last)$/;

/** Looks names up as a sweep's metric is, and notes what stands in the way. */
class Reader {
  readonly gap: Gap = {};
  readonly warnings: string[] = [];
  private readonly names: { name: string; tag: string }[];

  constructor(
    private readonly reports: Reports,
    private readonly params: Params,
  ) {
    this.names = Object.keys(reports.stats).map((name) => ({ name, tag: name.replaceAll('/', ' ') }));
  }

  reported(wanted: string, scoring?: Parameters<typeof scoreOf>[1]): number | undefined {
    const { matches, isExact, ending } = this.match(wanted);
    const [name, rival] = matches.map(({ name }) => name);
    if (rival !== undefined)
      this.gap.ambiguity ??= `${wanted} could be ${name} or ${rival}. Write the one that you mean`;
    if (name === undefined || rival !== undefined) return undefined;
    if (!isExact) this.warnings.push(`${wanted} is read from ${name}, the only series whose name ends so.`);
    const stat = this.reports.stats[name]!;
    if (ending) return stat[ending] ?? stat.last;
    if (scoring) return scoreOf(stat, scoring);
    return Object.hasOwn(this.reports.atBest, name) ? this.reports.atBest[name] : stat.last;
  }

  /** A result's very name comes before a parameter's, and that before a result whose name only ends so. */
  violation(text: string): number | undefined {
    const param: Scope = (name) => (this.match(name).isExact ? undefined : lookUp(this.params, name));
    const scope: Scope = (name) => (param(name) === undefined ? this.reported(name) : param(name));
    try {
      const expression = parseExpression(text, (name) => this.match(name).isExact || param(name) !== undefined);
      const violation = expression.violation(scope);
      if (violation === undefined) this.gap.missing ??= expression.names.find((name) => scope(name) === undefined);
      return violation;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.gap.flaw ??= `the constraint "${text}" ${error.message.replace(/\.$/, '')}`;
      return undefined;
    }
  }

  private match(wanted: string): ReturnType<typeof matchName> & { ending?: 'min' | 'max' | 'last' } {
    const found = matchName(wanted, this.names);
    const ending = summaryEnding.exec(wanted)?.[1] as 'min' | 'max' | 'last' | undefined;
    if (found.matches.length > 0 || ending === undefined) return found;
    return { ...matchName(wanted.replace(summaryEnding, ''), this.names), ending };
  }
}
