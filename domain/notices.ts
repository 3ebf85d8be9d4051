import { hasEnded, type RunEvent, type RunState } from './lifecycle.js';

/** What a spec's `notify` command is told through macros. */
export type NoticeFacts = Record<(typeof noticeFields)[number], string>;

export const noticeFields = ['event', 'name', 'state', 'message', 'champion', 'dir'] as const;

/** Something that a run's owner would want to hear of. Its key is that of the job which tells them. */
export interface Notice {
  key: string;
  event: 'ended' | 'paused' | 'crowned' | 'approval';
  state: RunState;
  /** Continues a sentence that starts with the run's name. */
  news: string;
  champion?: string;
  /** It may have come through Temporal, so it is never a macro. */
  reason?: string;
}

export function crowning(champion: string, index: number): Notice {
  return { key: `crowned-${index + 1}`, event: 'crowned', state: 'running', news: `crowned ${champion}`, champion };
}

/** Those that every kind of run has. */
export function noticesOf(events: readonly RunEvent[]): Notice[] {
  return events.flatMap((event, index): Notice[] => {
    if (event.type === 'end' && hasEnded(event.state)) {
      const { state, reason } = event;
      const news = state === 'cancelled' ? 'was cancelled' : state;
      return [{ key: `ended-${index + 1}`, event: 'ended', state, news, reason }];
    }
    // A pause that the user asked for has no reason, and is no news to them.
    if (event.type !== 'pause' || event.reason === undefined) return [];
    return [
      { key: `paused-${index + 1}`, event: 'paused', state: 'paused', news: 'paused itself', reason: event.reason },
    ];
  });
}

/** A run's notices are jobs of a folder of their own, which Temporal knows by this ending on the run's name. No name has a slash. */
export const noticesSuffix = '/notices';
