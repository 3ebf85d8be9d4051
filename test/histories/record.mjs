// Runs each spec in specs/ that the current format has no record of, and saves its history, its folder and its results.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { formatVersion } from '../../dist/store/run-folder.js';

const here = import.meta.dirname;
const records = join(here, `format-${formatVersion}`);
const scratch = mkdtempSync(join(tmpdir(), 'longhaul-'));

async function longhaul(...args) {
  const env = { LONGHAUL_HOME: join(scratch, 'home') };
  return JSON.parse((await execa('node', [join(here, '../../dist/cli/main.js'), ...args, '--json'], { env })).stdout);
}

/** Records name the host and the folders that they were made in, also inside base64 payloads. */
function anonymize(key, value) {
  const scrub = (text) =>
    text
      .replaceAll(scratch, '/project')
      .replaceAll(join(here, '../..'), '/longhaul')
      .replaceAll(new RegExp(`(?<=[/@="])${hostname()}\\b`, 'g'), 'host');
  if (typeof value !== 'string') return value;
  return key === 'data' ? Buffer.from(scrub(Buffer.from(value, 'base64').toString())).toString('base64') : scrub(value);
}

function save(file, record) {
  writeFileSync(join(records, file), `${JSON.stringify(record, anonymize)}\n`);
}

try {
  cpSync(join(here, 'specs'), scratch, { recursive: true });
  mkdirSync(records, { recursive: true });
  const { temporal, address } = await longhaul('up');
  for (const spec of globSync('*.yaml', { cwd: scratch, absolute: true })) {
    const name = basename(spec, '.yaml');
    if (existsSync(join(records, `${name}.history.json`))) continue;
    const { dir } = await longhaul('run', spec, '--name', name);
    const show = (...args) =>
      execa(temporal, ['workflow', 'show', '--workflow-id', name, '--address', address, ...args]);
    await show('--follow');
    save(`${name}.history.json`, JSON.parse((await show('--output', 'json')).stdout));
    const paths = globSync('**', { cwd: dir, dot: true, ignore: ['cache/**'] }).sort();
    const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), 'utf8')]));
    save(`${name}.folder.json`, { files, results: await longhaul('export', name) });
    console.log(`Recorded ${name}`);
  }
} finally {
  await longhaul('down');
  rmSync(scratch, { recursive: true });
}
