export const actions = ['pause', 'resume', 'stop', 'cancel', 'retry', 'approve'] as const;

/** Each is also the name of a command. */
export type Action = (typeof actions)[number];

/** All that differs between the live dashboard and a report, which are drawn by the same code. */
export interface Site {
  /** Undefined if the site has no page for that trial or job. */
  jobUrl(run: string, key: string): string | undefined;
  /** Where an attempt's log is shown or, with no attempt, the log that explains the trial or job. There always is one. */
  logUrl(run: string, key: string, attempt?: number): string;
  runUrl(run: string): string;
  /** How much of a log's end a page shows. */
  logBytes: number;
  /** What the reader of a live page has chosen to see. */
  view?: URLSearchParams;
  /** Absent in a report. */
  live?: {
    homeUrl: string;
    rawLogUrl(run: string, key: string, attempt: number): string;
    curvesUrl(run: string): string;
    actionUrl(run: string, action: Action, trial?: string): string;
    /** Undefined while Temporal's UI is down, or its address is not known. */
    temporalUrl(run: string): string | undefined;
  };
}
