const root = document.documentElement;
const button = document.getElementById('theme') as HTMLButtonElement;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function show(theme: string): void {
  root.dataset.theme = theme;
  button.textContent = theme === 'dark' ? 'Light theme' : 'Dark theme';
}

function showPreferred(): void {
  show(storage()?.getItem('theme') ?? (systemIsDark.matches ? 'dark' : 'light'));
}

/** A report that is opened as a mail's preview may not use storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

button.hidden = false;
button.addEventListener('click', () => {
  const theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
  storage()?.setItem('theme', theme);
  show(theme);
});
systemIsDark.addEventListener('change', showPreferred);
showPreferred();
