import { once } from 'node:events';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { growLog, writeSweep } from '../../bench/dashboard/folders.js';
import { Home } from '../../store/home.js';
import { startDashboard } from '../support/dashboard.js';
import { useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const home = new Home(lab.home);
const secret = join(lab.dir, 'secret');
let dashboard, run, token;

beforeAll(async () => {
  writeFileSync(secret, 'a private key\n');
  run = await writeSweep(home, lab.dir, 'sweep', 40);
  dashboard = await startDashboard(lab);
  token = dashboard.url.searchParams.get('token');
});
afterAll(() => dashboard?.close());

/** Unlike `fetch`, this sends its path and its Host as they are given. */
async function ask(path, { query = `?token=${token}`, ...options } = {}) {
  const sent = request({ host: '127.0.0.1', port: dashboard.url.port, path: path + query, ...options }).end();
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const logOf = (key) => run.attempt({ key, attempt: 1 }).log;

test('it listens on loopback only, and each start has its own token', async () => {
  const port = Number(dashboard.url.port).toString(16).toUpperCase().padStart(4, '0');
  const listeners = [...readFileSync('/proc/net/tcp', 'utf8').matchAll(new RegExp(`(\\w+):${port} 0+:0+ 0A`, 'g'))];
  expect(listeners.map(([, address]) => address)).toEqual(['0100007F']);

  const other = await startDashboard(lab);
  await other.close();
  expect(other.url.searchParams.get('token')).toMatch(/^[0-9a-f]{48}$/);
  expect(other.url.searchParams.get('token')).not.toBe(token);
});

test('a port that is in use is refused with advice', async () => {
  const { exitCode, stderr } = await lab.cli(['ui', '--port', dashboard.url.port]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/is in use\. Choose another/)]);
});

test.each([
  ['no token', 401, { query: '' }],
  ['a wrong token', 401, { query: '?token=0' }],
  ['another name for the host', 403, { headers: { Host: 'localhost.example' } }],
  ['another origin', 403, { headers: { Origin: 'https://example.com' } }],
  ["another user's port as its origin", 403, { headers: { Origin: 'http://127.0.0.1:1' } }],
  ['an opaque origin', 403, { headers: { Origin: 'null' } }],
])('a request with %s learns nothing and changes nothing', async (_, status, options) => {
  const pages = ['/', '/runs/sweep', '/runs/sweep/logs/1/trial-0001', '/runs/sweep/curves', '/runs/nothing'].map(
    (path) => ask(path, options),
  );
  for (const answer of await Promise.all([...pages, ask('/runs/sweep/pause', { method: 'POST', ...options })])) {
    expect(answer.status).toBe(status);
    expect(answer.body).not.toMatch(new RegExp(`${token}|sweep`));
  }
  expect(run.journal.controls().phase).toBe('running');
});

test('a tunnel may change the port, and an unchanged page is not sent twice', async () => {
  const first = await ask('/', { headers: { Host: 'localhost:9', Origin: 'http://localhost:9' } });
  expect(first).toMatchObject({ status: 200, headers: { 'cache-control': 'no-store', 'x-frame-options': 'DENY' } });
  // The page says how long ago things were, so it may have changed between two requests.
  const again = await until('it has not changed', async () => {
    const answer = await ask('/', { headers: { 'If-None-Match': (await ask('/')).headers.etag } });
    return answer.status !== 200 && answer;
  });
  expect(again).toMatchObject({ status: 304, body: '' });
});

test('a link cannot steer a run, and a refusal says why', async () => {
  expect(await ask('/runs/sweep/pause')).toMatchObject({ status: 404 });
  const refused = await ask('/runs/sweep/retry/trial-0999', { method: 'POST', headers: { Accept: 'text/plain' } });
  expect(refused).toMatchObject({ status: 409, body: expect.stringContaining('trial-0999') });
});

test.each([
  '/runs/sweep/logs/1/..%2F..%2F..%2Fsecret',
  '/runs/sweep/logs/..%2F..%2Fsecret/trial-0001',
  '/runs/sweep/jobs/..%2F..%2F..',
  '/runs/..%2F..%2Fsecret',
  '/runs/sweep/../../../secret',
  '/runs/sweep/attempts/1/..%2F..%2F..%2Fsecret',
  '/runs/sweep/attempts/2/trial-0001',
  '/runs/sweep/run.json',
])('%s is not served', async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, body: expect.not.stringContaining('private key') });
});

test('a log that is a link out of the folder, or a pipe, is not shown', async () => {
  symlinkSync(secret, logOf('trial-0002'));
  await execa('mkfifo', [logOf('trial-0003')]);
  for (const path of ['logs/1/trial-0002', 'jobs/trial-0002', 'logs/1/trial-0003', 'jobs/trial-0003']) {
    const { body } = await ask(`/runs/sweep/${path}`);
    expect(body).toContain('is not a plain file inside');
    expect(body).not.toContain('private key');
  }
});

test('a page holds the end of a long log, and the whole is served as plain text', async () => {
  growLog(run, 'trial-0004', 2e6, '<b>the end</b>');
  const { body } = await ask('/runs/sweep/jobs/trial-0004');
  expect([body.includes('&lt;b&gt;the end'), body.includes('step=0 ')]).toEqual([true, false]);
  const whole = await ask('/runs/sweep/logs/1/trial-0004');
  expect(whole.headers).toMatchObject({
    'content-type': 'text/plain; charset=utf-8',
    'x-content-type-options': 'nosniff',
  });
  expect(whole.body === readFileSync(logOf('trial-0004'), 'utf8')).toBe(true);
});

test('importance puts first the parameter that sets the loss', async () => {
  const { body } = await ask('/runs/sweep');
  expect(/aria-label="Importance"[^]*?<dt>([^<]+)/.exec(body)[1]).toBe('lr');
});

test('a run whose folder is gone does not hide the others', async () => {
  rmSync((await writeSweep(home, lab.dir, 'gone', 1)).dir, { recursive: true });
  const { status, body } = await ask('/');
  expect([status, body.includes('40 trials'), body.includes('>unreadable<')]).toEqual([200, true, true]);
});

test('a damaged folder is told from an unknown name, and both pages lead back to the runs', async () => {
  writeFileSync((await writeSweep(home, lab.dir, 'torn', 1)).path('run.json'), '{"form');
  const [damaged, unknown] = [await ask('/runs/torn'), await ask('/runs/sweet')];
  expect(damaged).toMatchObject({
    status: 410,
    body: expect.stringMatching(/cannot be read[^]*is damaged[^]*See all runs/),
  });
  expect(unknown).toMatchObject({ status: 404, body: expect.stringMatching(/Did you mean sweep[^]*See all runs/) });
});

test('a page with a damaged record names the file, and does not call its run missing', async () => {
  writeFileSync((await writeSweep(home, lab.dir, 'cut', 1)).jobPath('trial-0001', 'attempt-1.json'), '{"out');
  expect(await ask('/runs/cut/jobs/trial-0001')).toMatchObject({
    status: 200,
    body: expect.stringContaining('attempt-1.json is damaged'),
  });
});
