/**
 * Changes only what differs, so that focus, scrolling and selections stay as the reader left them. `onHeld` is told of
 * a part that is left as it was, because it is being read.
 */
export function patchChildren(shown: Element, fresh: Element, onHeld?: () => void): void {
  const [panelsBefore, panelsAfter] = [panelsIn(shown), panelsIn(fresh)];
  // Panels come and go as a run goes on, and must not shift those after them.
  for (const [title, old] of panelsBefore) if (!panelsAfter.has(title)) old.remove();
  const arrivals = new Set<Node>([...panelsAfter].flatMap(([title, node]) => (panelsBefore.has(title) ? [] : [node])));
  const left = [...shown.childNodes].reverse();
  for (const node of [...fresh.childNodes]) {
    const old = arrivals.has(node) ? undefined : left.pop();
    if (old === undefined) shown.insertBefore(node, left.at(-1) ?? null);
    else if (identityOf(old) !== identityOf(node)) old.replaceWith(node);
    else if (!old.isEqualNode(node)) patch(old, node, onHeld);
  }
  for (const extra of left) extra.remove();
}

function panelsIn({ children }: Element): Map<string | null, Element> {
  return new Map([...children].filter(({ tagName }) => tagName === 'SECTION').map((panel) => [panel.ariaLabel, panel]));
}

function patch(shown: Node, fresh: Node, onHeld?: () => void): void {
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
  } else if (isBeingRead(shown)) {
    onHeld?.();
  } else if (!shown.hasAttribute('data-own')) {
    if (shown instanceof HTMLDetailsElement) fresh.toggleAttribute('open', shown.open);
    for (const { name } of [...shown.attributes]) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
    for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
    if (shown instanceof HTMLInputElement) shown.checked = shown.defaultChecked;
    patchChildren(shown, fresh, onHeld);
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
