import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Html } from './html.js';

/** A page carries its style and scripts within it, under a policy that lets nothing else load or run. */
export interface Assets {
  elements: Html;
  policy: string;
}

const style = ['theme', 'layout', 'parts', 'inputs', 'tables', 'charts']
  .map((name) => read(`styles/${name}.css`))
  .join('');

export const reportAssets = assetsWith(['theme', 'table'], "'none'");
export const liveAssets = assetsWith(['theme', 'table', 'refresh', 'controls'], "'self'");

function assetsWith(names: string[], reachable: string): Assets {
  const scripts = names.map((name) => readScript(`${name}.js`));
  const elements = [`<style>${style}</style>`, ...scripts.map((script) => `<script type="module">${script}</script>`)];
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(style)}`,
    `script-src ${scripts.map(hashOf).join(' ')}`,
    `connect-src ${reachable}`,
    `form-action ${reachable}`,
    'img-src data:',
    "base-uri 'none'",
  ];
  return { elements: new Html(elements.join('')), policy: policy.join('; ') };
}

/** A page can fetch no module, so each import gives way to its file. */
function readScript(file: string): string {
  return read(`browser/${file}`).replace(/^import .* from '\.\/(.+)';$/gm, (_, part: string) => readScript(part));
}

function read(path: string): string {
  return readFileSync(new URL(path, import.meta.url), 'utf8');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
