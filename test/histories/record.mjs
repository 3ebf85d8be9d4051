// Runs each spec in specs/ that has no history yet, and saves its history beside this file.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { execa } from 'execa';

const here = import.meta.dirname;
const scratch = mkdtempSync(join(tmpdir(), 'longhaul-'));
const longhaul = (...args) =>
  execa('node', [join(here, '../../dist/cli/main.js'), ...args, '--json'], {
    env: { LONGHAUL_HOME: join(scratch, 'home') },
  });

/** Histories name the host and the folder that they were made in, also inside base64 payloads. */
function anonymize(key, value) {
  const scrub = (text) =>
    text.replaceAll(scratch, '/project').replaceAll(new RegExp(`(?<=[/@])${hostname()}\\b`, 'g'), 'host');
  if (typeof value !== 'string') return value;
  return key === 'data' ? Buffer.from(scrub(Buffer.from(value, 'base64').toString())).toString('base64') : scrub(value);
}

try {
  cpSync(join(here, 'specs'), scratch, { recursive: true });
  const { temporal, address } = JSON.parse((await longhaul('up')).stdout);
  for (const { name, base } of readdirSync(join(here, 'specs'))
    .map(parse)
    .filter(({ ext }) => ext === '.yaml')) {
    const path = join(here, `${name}.json`);
    if (existsSync(path)) continue;
    await longhaul('run', join(scratch, base), '--name', name);
    const { stdout } = await execa(temporal, [
      'workflow',
      'show',
      '--follow',
      '--workflow-id',
      name,
      '--address',
      address,
    ]).then(() =>
      execa(temporal, ['workflow', 'show', '--workflow-id', name, '--address', address, '--output', 'json']),
    );
    writeFileSync(path, `${JSON.stringify(JSON.parse(stdout), anonymize)}\n`);
    console.log(`Recorded ${name}.json`);
  }
} finally {
  await longhaul('down');
  rmSync(scratch, { recursive: true });
}
