/** The course of one series within one attempt. */
export interface Course {
  /** How far training was at its first report, if the reports say. */
  from?: number;
  first: number;
  last: number;
  count: number;
}

export type Courses = Record<string, Course>;

/** Whether an attempt went over the same ground as those before it, by what most of its series say. */
export function hasStartedOver(courses: Courses, earlier: readonly Courses[]): boolean {
  const votes = Object.entries(courses).map(([name, course]) =>
    voteOf(
      course,
      earlier.flatMap((one) => one[name] ?? []),
    ),
  );
  return votes.reduce<number>((sum, vote) => sum + vote, 0) > 0;
}

function voteOf({ from, first, count }: Course, earlier: readonly Course[]): -1 | 0 | 1 {
  const [start, before] = [earlier[0], earlier.at(-1)];
  if (start === undefined || before === undefined) return 0;
  // A script may print its whole past again when it resumes.
  if (count > 1.5 * Math.min(...earlier.map(({ count }) => count)) + 2) return -1;
  if (from !== undefined && before.from !== undefined) {
    if (from > before.from) return -1;
    if (before.from > (start.from ?? Infinity)) return 1;
  }
  // Some count their steps afresh in every attempt, so the value must be back where it began too.
  const [toStart, toLast] = [Math.abs(first - start.first), Math.abs(first - before.last)];
  if (toStart === toLast) return 0;
  return (from === undefined ? toStart === 0 : toStart < toLast) ? 1 : -1;
}
