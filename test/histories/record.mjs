// For each spec in specs/, or each that is named, that the current format has no record of, saves a run's histories, folder and results.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { formatVersion } from '../../dist/store/run-record.js';
import { historyLimits, scenarios } from './scenarios.mjs';

const here = import.meta.dirname;
const records = join(here, `format-${formatVersion}`);

/** One run, in a copy of specs/ and with a service of its own. */
class Recording {
  constructor(name) {
    this.name = name;
    this.dir = mkdtempSync(join(tmpdir(), 'longhaul-'));
    this.spec = join(this.dir, `${name}.yaml`);
    cpSync(join(here, 'specs'), this.dir, { recursive: true });
  }

  longhaul = async (...args) => {
    const env = { LONGHAUL_HOME: join(this.dir, 'home'), LONGHAUL_HISTORY_LIMIT: `${historyLimits[this.name] ?? ''}` };
    return JSON.parse((await execa('node', [join(here, '../../dist/cli/main.js'), ...args, '--json'], { env })).stdout);
  };
  start = () => this.longhaul('run', this.spec, '--name', this.name, '--detach');
  schedule = () => this.longhaul('schedule', this.spec, '--name', this.name, '--every', '24h');
  ask = (command, ...args) => this.longhaul(command, this.name, ...args);
  open = (...ids) => ids.forEach((id) => writeFileSync(join(this.dir, `open-${id}`), ''));
  close = (id) => rmSync(join(this.dir, `open-${id}`));
  until = async (holds) => {
    while (!holds(await this.ask('status'))) await sleep(100);
  };
  untilStarted = (count) => this.until(() => this.started().length >= count);

  started() {
    const ledger = join(this.dir, 'ledger');
    return existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n') : [];
  }

  async saveHistories({ temporal, address }) {
    const ask = async (...args) =>
      JSON.parse((await execa(temporal, ['workflow', ...args, '--address', address, '--output', 'json'])).stdout);
    const executions = (await ask('list')).sort((a, b) => Date.parse(a.startTime) - Date.parse(b.startTime));
    for (const [index, { execution }] of executions.entries()) {
      const history = await ask('show', '--workflow-id', execution.workflowId, '--run-id', execution.runId);
      this.save(`${index === 0 ? '' : `${index + 1}.`}history.json`, history);
    }
  }

  async saveFolder() {
    const { dir, state } = await this.ask('status');
    const paths = globSync('**', { cwd: dir, dot: true, ignore: ['**/{cache,python}/**'] }).sort();
    const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), 'utf8')]));
    this.save('folder.json', { files, results: await this.ask('export'), state, started: this.started() });
  }

  /** Records name the host and the folders that they were made in, also inside base64 payloads. */
  save(ending, record) {
    const scrub = (text) =>
      text
        .replaceAll(this.dir, '/project')
        .replaceAll(join(here, '../..'), '/longhaul')
        .replaceAll(new RegExp(`(?<=[/@="])${hostname()}\\b`, 'g'), 'host');
    const anonymize = (key, value) => {
      if (typeof value !== 'string') return value;
      return key === 'data'
        ? Buffer.from(scrub(Buffer.from(value, 'base64').toString())).toString('base64')
        : scrub(value);
    };
    writeFileSync(join(records, `${this.name}.${ending}`), `${JSON.stringify(record, anonymize)}\n`);
  }
}

const toTheEnd = ({ start, ask }) => start().then(() => ask('wait'));

mkdirSync(records, { recursive: true });
const all = globSync('specs/*.yaml', { cwd: here }).map((path) => basename(path, '.yaml'));
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  if (existsSync(join(records, `${name}.history.json`))) continue;
  const recording = new Recording(name);
  try {
    const service = await recording.longhaul('up');
    await (scenarios[name] ?? toTheEnd)(recording);
    // Lets the workflow come to rest, and Temporal's list of executions catch up.
    await sleep(3000);
    await recording.saveHistories(service);
    await recording.saveFolder();
    console.log(`Recorded ${name}`);
  } finally {
    await recording.longhaul('down');
    // Jobs that are still live end as their ledger goes.
    rmSync(recording.dir, { recursive: true, maxRetries: 5 });
  }
}
