const fastestMs = 1500;
/** The server may be a shared login node, so a page that is slow to draw is asked for less often. */
const restPerWork = 5;

const main = document.querySelector('main') as HTMLElement;
const connection = document.getElementById('connection');
let version = '';

async function keepFresh(status: HTMLElement): Promise<never> {
  for (let workMs = 0; ;) {
    await rest(Math.max(fastestMs, restPerWork * workMs));
    if (document.hidden) continue;
    const startedAt = performance.now();
    const trouble = await refresh().catch(
      () => 'Disconnected, so this page may be out of date. Are "longhaul ui" and your tunnel still running?',
    );
    workMs = Math.min(performance.now() - startedAt, 5000);
    status.classList.toggle('lost', trouble !== undefined);
    if (status.textContent !== (trouble ?? 'Live')) status.textContent = trouble ?? 'Live';
  }
}

/** Ends early when the tab comes back into view, or a control has been used. */
function rest(ms: number): Promise<void> {
  const signal = AbortSignal.timeout(Math.round(ms));
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve());
    for (const type of ['visibilitychange', 'steered']) document.addEventListener(type, () => resolve(), { signal });
  });
}

/** Returns what keeps the page from being current, if anything does. */
async function refresh(): Promise<string | undefined> {
  const response = await fetch(location.href, { headers: { 'If-None-Match': version } });
  if (response.status === 401) return 'The dashboard has restarted. Open the address that it printed.';
  if (response.status === 304) return undefined;
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  version = response.headers.get('ETag') ?? '';
  document.title = fresh.title;
  patchChildren(main, fresh.querySelector('main') as HTMLElement);
  return undefined;
}

/** Changes only what differs, so that focus, scrolling and selections stay as the reader left them. */
function patchChildren(shown: Element, fresh: Element): void {
  const [panelsBefore, panelsAfter] = [panelsIn(shown), panelsIn(fresh)];
  // Panels come and go as a run goes on, and must not shift those after them.
  for (const [title, old] of panelsBefore) if (!panelsAfter.has(title)) old.remove();
  const arrivals = new Set<Node>([...panelsAfter].flatMap(([title, node]) => (panelsBefore.has(title) ? [] : [node])));
  const left = [...shown.childNodes].reverse();
  for (const node of [...fresh.childNodes]) {
    const old = arrivals.has(node) ? undefined : left.pop();
    if (old === undefined) shown.insertBefore(node, left.at(-1) ?? null);
    else if (identityOf(old) !== identityOf(node)) old.replaceWith(node);
    else if (!old.isEqualNode(node)) patch(old, node);
  }
  for (const extra of left) extra.remove();
}

function panelsIn({ children }: Element): Map<string | null, Element> {
  return new Map([...children].filter(({ tagName }) => tagName === 'SECTION').map((panel) => [panel.ariaLabel, panel]));
}

function patch(shown: Node, fresh: Node): void {
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
  } else if (isBeingRead(shown)) {
    // The next answer must bring this part again, even if nothing more has changed.
    version = '';
  } else if (!shown.hasAttribute('data-own')) {
    for (const { name } of [...shown.attributes]) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
    for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
    patchChildren(shown, fresh);
  }
}

/** A form's address is part of it, so that a focused "Stop" never turns into "Cancel". */
function identityOf(node: Node): string {
  return node instanceof HTMLFormElement ? `form ${node.getAttribute('action')}` : node.nodeName;
}

/** A log holds still while it is scrolled back or part of it is selected. Its scroll position counts from its end. */
function isBeingRead(element: Element): boolean {
  if (!element.matches('.log')) return false;
  const selection = getSelection();
  return element.scrollTop < -1 || (selection?.isCollapsed === false && element.contains(selection.anchorNode));
}

if (connection) void keepFresh(connection);
