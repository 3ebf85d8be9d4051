import fc from 'fast-check';
import { liveSite } from '../../dashboard/server/live-site.js';
import { actions } from '../../dashboard/site.js';
import { checkRunName, keyStep } from '../../domain/jobs/keys.js';
import { Home } from '../../store/home.js';
import { check } from '../support/values.js';

const [origin, token] = ['http://127.0.0.1:8733', 'c0ffee'];
const site = liveSite(new Home('/nonexistent'), token);

const name = fc
  .tuple(fc.constantFrom(...'a_7é数'), fc.string({ unit: fc.constantFrom(...'aZ0é数\u0301_.+=@-'), maxLength: 20 }))
  .map((parts) => checkRunName(parts.join('')));
const steps = fc.array(fc.stringMatching(keyStep), { minLength: 1, maxLength: 3 });

/** An address as a browser resolves it. */
function resolve(href) {
  const url = new URL(href, `${origin}/runs/other`);
  return {
    origin: url.origin,
    path: url.pathname.split('/').slice(1).map(decodeURIComponent),
    rest: url.search + url.hash,
  };
}

test('each address stays on the dashboard, names its run and its job, and carries the token', () => {
  check(name, steps, fc.nat(), fc.constantFrom(...actions), (run, steps, attempt, action) => {
    const at = (...path) => ({ origin, path: ['runs', run, ...path], rest: `?token=${token}` });
    expect(resolve(site.runUrl(run))).toEqual(at());
    expect(resolve(site.jobUrl(run, steps.join('/')))).toEqual(at('jobs', ...steps));
    expect(resolve(site.live.rawLogUrl(run, steps.join('/'), attempt))).toEqual(at('logs', String(attempt), ...steps));
    expect(resolve(site.live.actionUrl(run, action))).toEqual(at(action));
    expect(resolve(site.live.actionUrl(run, action, steps[0]))).toEqual(at(action, steps[0]));
  });
});

describe("the address in Temporal's UI", () => {
  const { env } = process;
  beforeEach(() => void (process.env = { TEMPORAL_CONFIG_FILE: '/dev/null' }));
  afterEach(() => void (process.env = env));

  test('lies under the one that was set, and never carries the token', () => {
    check(name, fc.constantFrom('', '/'), (run, slash) => {
      process.env.LONGHAUL_TEMPORAL_UI = `https://temporal.example/ui${slash}`;
      const path = ['ui', 'namespaces', 'default', 'workflows', run];
      expect(resolve(site.live.temporalUrl(run))).toEqual({ origin: 'https://temporal.example', path, rest: '' });
    });
  });

  test('is absent while the service is down', () => {
    expect(site.live.temporalUrl('sweep')).toBeUndefined();
  });
});
