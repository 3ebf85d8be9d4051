/** A command may have to start the service first. */
const patienceMs = 120_000;
const unanswered = 'The dashboard did not answer. Check that "longhaul ui" is still running.';

const refusal = document.getElementById('refusal') as HTMLElement;
const sending = new WeakSet<HTMLFormElement>();
let refusedIn: string | undefined;

document.addEventListener('submit', (event) => {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const { question } = form.dataset;
  if (!sending.has(form) && (question === undefined || confirm(question))) void send(form);
});

// A message goes when its cause may have: the dashboard answers again, or the run has moved on.
document.addEventListener('refreshed', () => {
  if (refusal.firstElementChild?.textContent === unanswered || refusedIn !== stateShown()) say('');
});
refusal.querySelector('button')?.addEventListener('click', () => say(''));

async function send(form: HTMLFormElement): Promise<void> {
  sending.add(form);
  document.body.classList.add('busy');
  const request = { method: 'POST', headers: { Accept: 'text/plain' }, signal: AbortSignal.timeout(patienceMs) };
  const answer = fetch(form.action, request).then((response) => (response.ok ? '' : response.text()));
  say(await answer.catch(() => unanswered));
  document.body.classList.remove('busy');
  sending.delete(form);
  document.dispatchEvent(new Event('stale'));
}

function say(message: string): void {
  refusal.firstElementChild?.replaceChildren(message);
  refusal.hidden = message === '';
  refusedIn = stateShown();
}

function stateShown(): string | undefined {
  return document.querySelector('.heading .badge')?.textContent;
}
