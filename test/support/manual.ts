import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './lab.js';

/** A page's fenced blocks, in order. */
export function codeBlocks(page) {
  const text = readFileSync(join(root, page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, language, code]) => ({ language, code }));
}

/** What a reader of the page does, as a bash script: types each `sh` block, and saves each that opens with `# FILE`. */
export function readersScript(page) {
  const steps = codeBlocks(page).map(({ language, code }) => {
    if (language === 'sh') return code;
    const file = /^# (\S+\.\w+)\n/.exec(code)?.[1];
    return file ? `cat > ${file} <<'END OF FILE'\n${code}END OF FILE\n` : '';
  });
  return ['set -euo pipefail\n', ...steps].join('');
}
