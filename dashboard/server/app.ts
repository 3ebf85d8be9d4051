import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { Hono, type Context } from 'hono';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { UserError } from '../../domain/errors.js';
import { checkKey, keyFromUser } from '../../domain/jobs/keys.js';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import { openInside } from '../../store/log-files.js';
import { only, readCurves } from '../curves.js';
import { renderDocument, type Page } from '../document.js';
import { html } from '../html.js';
import { pagesOf } from '../kinds.js';
import { attemptPage } from '../pages/attempt.js';
import { jobPage } from '../pages/job.js';
import { messagePage } from '../pages/message.js';
import { runPage } from '../pages/run.js';
import { runsPage } from '../pages/runs.js';
import { link } from '../parts/blocks.js';
import { actions, type Action } from '../site.js';
import { guard } from './guard.js';
import { liveSite } from './live-site.js';
import { OpenRuns } from './open-runs.js';

/** Does what the command of the same name does. Throws a `UserError` if the run cannot. */
export type Steer = (action: Action, run: string, trial?: string) => Promise<void>;

const takesUnit: Action[] = ['cancel', 'retry', 'approve'];
const titles: Partial<Record<number, string>> = {
  401: 'This page needs its token',
  403: 'Not allowed',
  404: 'Not found',
  410: "This run's folder cannot be read",
};

export function createApp(home: Home, token: string, steer: Steer): Hono {
  const [app, site, runs] = [new Hono(), liveSite(home, token), new OpenRuns(home)];

  // The link home holds the token, so it is not for those who were turned away.
  const homeUrlFor = (status: number): string | undefined =>
    status === 401 || status === 403 ? undefined : site.live.homeUrl;
  const show = (c: Context, page: Page, status: ContentfulStatusCode = 200): Response => {
    const body = html`<div class="page">${page.body}</div>`;
    return c.html(renderDocument({ ...page, body }, { type: 'live', homeUrl: homeUrlFor(status) }), status);
  };

  app.use(secureHeaders({ referrerPolicy: 'same-origin', xFrameOptions: 'DENY', strictTransportSecurity: false }));
  app.use(async (c, next) => {
    c.header('Cache-Control', 'no-store');
    await next();
  });
  app.use(guard(token));
  app.use(compress());

  app.get('/', etag(), (c) => show(c, runsPage(...runs.summarizeAll(), site)));
  app.get('/runs/:name', etag(), async (c) => {
    const run = runs.get(c.req.param('name'));
    return show(c, await runPage(run, runs.summarize(run), { ...site, view: new URL(c.req.url).searchParams }));
  });
  app.get('/runs/:name/curves', async (c) => {
    const [run, { of = [], metric = [] }] = [runs.get(c.req.param('name')), c.req.queries()];
    const jobsOf = (key: string): string[] => pagesOf[run.spec.kind].reportingJobs?.(run, key) ?? [key];
    const read = await readCurves(run, of.map(checkKey), site, jobsOf);
    return c.json({ curves: only(read, metric), isRead: read.isRead, isFinal: read.isFinal });
  });
  app.get('/runs/:name/attempts/:attempt/:key{.+}', etag(), (c) => {
    const { name, key, attempt } = c.req.param();
    const [run, number] = [runs.get(name), Number(attempt)];
    if (run.attempts(key)[number - 1] === undefined) missing(`${key} has no attempt ${attempt}.`);
    return show(c, attemptPage(run, key, number, site));
  });
  app.get('/runs/:name/jobs/:key{.+}', etag(), async (c) => {
    const [run, key] = [runs.get(c.req.param('name')), keyFromUser(c.req.param('key'))];
    return show(c, (await jobPage(run, key, site)) ?? missing(`${run.name} has no trial or job ${key}.`));
  });
  app.get('/runs/:name/logs/:attempt/:key{.+}', (c) => {
    const { name, key, attempt } = c.req.param();
    const run = runs.get(name);
    const { log } = run.attempt({ key, attempt: Number(attempt) });
    const { descriptor } = openInside(run, log) ?? missing(`That attempt of ${key} has no log.`);
    const stream = Readable.toWeb(createReadStream(log, { fd: descriptor })) as ReadableStream;
    return c.body(stream, 200, { 'Content-Type': 'text/plain; charset=utf-8' });
  });
  for (const action of actions) {
    app.post(`/runs/:name/${action}${takesUnit.includes(action) ? '/:trial?' : ''}`, async (c) => {
      const { name = '', trial } = c.req.param() as Partial<Record<string, string>>;
      await steer(action, runs.get(name).name, trial && checkKey(trial));
      return isScript(c) ? c.body(null, 204) : c.redirect(site.runUrl(name), 303);
    });
  }
  app.all('*', () => missing('There is no page at this address.'));

  app.onError((error, c) => {
    const [status, message] = [statusOf(error, c), explainFault(error)];
    if (isScript(c)) return c.text(message, status);
    const wayBack = homeUrlFor(status) && html`<p>${link('See all runs', site.live.homeUrl)}</p>`;
    const title = error instanceof HTTPException ? titles[status] : undefined;
    const otherwise = c.req.method === 'POST' ? 'That cannot be done' : 'This page cannot be drawn';
    return show(c, messagePage(title ?? otherwise, message, wayBack), status);
  });
  return app;
}

function statusOf(error: Error, { req }: Context): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  if (!(error instanceof UserError)) return 500;
  return req.method === 'POST' ? 409 : 404;
}

/** The script behind the controls wants a line to show, and not a page. */
function isScript(c: Context): boolean {
  return c.req.header('Accept') === 'text/plain';
}

function missing(message: string): never {
  throw new HTTPException(404, { message });
}
