import { patchChildren } from './patch.js';

const fastestMs = 1500;
/** The server may be a shared login node, so a page that is slow to draw is asked for less often. */
const restPerWork = 5;
/** A tunnel that hangs gives no error. The page says so when an answer is late, and in the end asks afresh. */
const [lateMs, patienceMs] = [6000, 30_000];
const advice = 'so this page may be out of date. Are "longhaul ui" and your tunnel still running?';

const main = document.querySelector('main') as HTMLElement;
const connection = document.getElementById('connection');
let version = '';
let isStale = false;

document.addEventListener('stale', () => (isStale = true));

async function keepFresh(status: HTMLElement): Promise<never> {
  const say = (trouble?: string): void => {
    status.classList.toggle('lost', trouble !== undefined);
    if (status.textContent !== (trouble ?? 'Live')) status.textContent = trouble ?? 'Live';
  };
  for (let workMs = 0; ;) {
    if (!isStale) await rest(Math.max(fastestMs, restPerWork * workMs));
    isStale = false;
    if (document.hidden) continue;
    const startedAt = performance.now();
    const watchdog = setTimeout(() => say(`No answer, ${advice}`), lateMs);
    const trouble = await refresh().catch(() => `Disconnected, ${advice}`);
    clearTimeout(watchdog);
    const tookMs = performance.now() - startedAt;
    workMs = trouble === undefined && tookMs < lateMs ? Math.min(tookMs, 2000) : 0;
    say(trouble);
    if (trouble === undefined) document.dispatchEvent(new Event('refreshed'));
  }
}

/** Ends early when the tab comes back into view, or something has made the page stale. */
function rest(ms: number): Promise<void> {
  const signal = AbortSignal.timeout(Math.round(ms));
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve());
    for (const type of ['visibilitychange', 'stale']) document.addEventListener(type, () => resolve(), { signal });
  });
}

/** Returns what keeps the page from being current, if anything does. */
async function refresh(): Promise<string | undefined> {
  const request = { headers: { 'If-None-Match': version }, signal: AbortSignal.timeout(patienceMs) };
  const response = await fetch(location.href, request);
  if (response.status === 401) return 'The dashboard has restarted. Open the address that it printed.';
  if (response.status === 304) return undefined;
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  version = response.headers.get('ETag') ?? '';
  // The next answer must bring a part that was held again, even if nothing more has changed.
  patchChildren(main, fresh.querySelector('main') as HTMLElement, () => (version = ''));
  document.title = fresh.title;
  return undefined;
}

if (connection) void keepFresh(connection);
