import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Html } from './html.js';

/** A page carries its style and script within it, under a policy that lets nothing else load or run. */
export interface Assets {
  elements: Html;
  policy: string;
}

const style = ['theme', 'layout', 'parts', 'inputs', 'tables', 'charts', 'explore', 'graph']
  .map((name) => read(`styles/${name}.css`))
  .join('');

export const reportAssets = assetsWith('browser/report.js', "'none'");
export const liveAssets = assetsWith('browser/live.js', "'self'");

function assetsWith(bundle: string, reachable: string): Assets {
  // A tag's name in one of the script's strings would end its element.
  const script = read(bundle).replaceAll('</script', '<\\/script');
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(style)}`,
    `script-src ${hashOf(script)}`,
    `connect-src ${reachable}`,
    `form-action ${reachable}`,
    'img-src data:',
    "base-uri 'none'",
  ];
  const elements = new Html(`<style>${style}</style><script type="module">${script}</script>`);
  return { elements, policy: policy.join('; ') };
}

function read(path: string): string {
  return readFileSync(new URL(path, import.meta.url), 'utf8');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
