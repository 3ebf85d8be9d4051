const refusal = document.getElementById('refusal') as HTMLElement;
const sending = new WeakSet<HTMLFormElement>();

document.addEventListener('submit', (event) => {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const { question } = form.dataset;
  if (!sending.has(form) && (question === undefined || confirm(question))) void send(form);
});

async function send(form: HTMLFormElement): Promise<void> {
  sending.add(form);
  document.body.classList.add('busy');
  refusal.textContent = await fetch(form.action, { method: 'POST', headers: { Accept: 'text/plain' } }).then(
    (response) => (response.ok ? '' : response.text()),
    () => 'The dashboard did not answer. Check that "longhaul ui" is still running.',
  );
  refusal.hidden = refusal.textContent === '';
  document.body.classList.remove('busy');
  sending.delete(form);
  document.dispatchEvent(new Event('steered'));
}
