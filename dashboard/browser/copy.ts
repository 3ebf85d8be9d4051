const noticeMs = 2000;

document.addEventListener('click', ({ target }) => {
  const button = (target as Element).closest<HTMLElement>('[data-copy]');
  const text = button?.closest('section')?.querySelector('pre');
  if (button && text) void copy(button, text);
});

async function copy(button: HTMLElement, text: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(text);
    button.textContent = 'Press Ctrl-C';
  }
  setTimeout(() => (button.textContent = button.dataset.copy ?? ''), noticeMs);
}
