import type { Notice, NoticeFacts } from '../../domain/notices.js';
import { readNotices, type NoticeAnnex } from '../../store/notices.js';
import { jobHandler } from '../job/handler.js';
import { noSuchJob, planSingleJob, type JobPlan } from '../jobs/plan.js';
import type { KindHandler } from '../kinds.js';

/** An annex is like a run of one job, but has such a job for each of its owner's notices. */
export function noticeHandler(annex: NoticeAnnex): KindHandler {
  return {
    ...jobHandler,
    settingsOf(_, key) {
      noticeOf(annex, key);
      return annex.spec.job;
    },
    planJob: (_, key) => planNotice(annex, noticeOf(annex, key)),
  };
}

function noticeOf(annex: NoticeAnnex, key: string): Notice {
  const notice = readNotices(annex.owner).find((notice) => notice.key === key);
  if (notice === undefined) throw noSuchJob(annex);
  return notice;
}

function planNotice(annex: NoticeAnnex, { key, event, state, news, champion = '', reason = '' }: Notice): JobPlan {
  const { name, dir } = annex.owner;
  const facts: NoticeFacts = { event, name, state, message: `${name} ${news}`, champion, dir };
  // Some versions of mail run a line of their input that starts with a tilde.
  const told = Object.entries({ ...facts, reason: reason.replaceAll('\0', '').replace(/^~/gm, ' ~') });
  const variables = Object.fromEntries(told.map(([field, text]) => [`LONGHAUL_${field.toUpperCase()}`, text]));
  return { ...planSingleJob(annex, key, annex.spec.job, facts), variables };
}
