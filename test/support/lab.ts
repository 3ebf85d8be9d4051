import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { execa, execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { AttemptFiles } from '../../store/attempt.js';
import { identify, isAlive, signalGroup, signalProcess } from '../../store/processes.js';
import { Ledger } from './ledger.js';
import { until } from './until.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(root, 'dist/cli/main.js');

// Where namespaces are refused, whether the service starts would depend on who else is on the host.
const privacy = execaSync('unshare', ['--map-root-user', '--net', 'true'], { reject: false }).failed
  ? { LONGHAUL_PRIVATE: '0' }
  : {};

export function isRunning(pid) {
  return isAlive(identify(pid));
}

/** A LONGHAUL_HOME and a place for projects. The built CLI runs in it as a user would run it, on a real server. */
export class Lab {
  constructor(env = {}) {
    this.dir = realpathSync(mkdtempSync(join(tmpdir(), 'longhaul-test-')));
    this.home = join(this.dir, 'home');
    // Nothing here reaches another host, and reading extra certificates would slow every start of Node.
    const outside = Object.entries(process.env).filter(
      ([name]) => !/^(TEMPORAL|LONGHAUL|WANDB|NODE_EXTRA)_/.test(name),
    );
    this.env = {
      ...Object.fromEntries(outside),
      LONGHAUL_HOME: this.home,
      TEMPORAL_CONFIG_FILE: '/dev/null',
      ...privacy,
      ...env,
    };
    this.projects = 0;
    this.prefix = [];
  }

  /** Never rejects. The subprocess can be killed, or awaited for `exitCode`, `stdout` and `stderr`. */
  cli(args, { env, ...options } = {}) {
    const [file, ...rest] = [...this.prefix, process.execPath, cliPath, ...args];
    return execa(file, rest, {
      reject: false,
      cwd: this.dir,
      extendEnv: false,
      env: { ...this.env, ...env },
      ...options,
    });
  }

  /** The JSON that a command prints. Throws if it reports an error. */
  async json(...args) {
    const { stdout, stderr } = await this.cli([...args, '--json']);
    const answer = JSON.parse(stdout);
    if (answer.error !== undefined) throw new Error(`longhaul ${args.join(' ')}: ${stderr}`);
    return answer;
  }

  /** Temporal's own CLI, pointed at this lab's service. */
  async temporal(...args) {
    const { temporal, address } = (this.service ??= await this.json('up'));
    return execa(temporal, [...args, '--address', address], { reject: false, extendEnv: false, env: this.env });
  }

  /** A new folder with a spec. `spec` is text, an object, or a function from the folder's ledger to either. */
  project(spec, files = {}) {
    const project = new Project(join(this.dir, `p${++this.projects}`), `p${this.projects}-spec`);
    const written = typeof spec === 'function' ? spec(project.ledger) : spec;
    project.write('spec.yaml', typeof written === 'string' ? written : JSON.stringify(written, null, 1));
    for (const [path, text] of Object.entries(files)) project.write(path, text);
    return project;
  }

  /** Sends SIGKILL to any of 'supervisor', 'server' and 'worker', in that order, and waits until they are gone. */
  async kill(...parts) {
    const state = JSON.parse(readFileSync(join(this.home, 'service/state.json'), 'utf8'));
    for (const id of parts.map((part) => state[part]).filter((id) => id && isAlive(id))) signalGroup(id, 'SIGKILL');
    await until(`${parts.join(' and ')} are gone`, () => parts.every((part) => !state[part] || !isAlive(state[part])));
  }

  /** Kills all of the service, so that nothing restarts. */
  blackout() {
    return this.kill('supervisor', 'worker', 'server');
  }

  /** What Temporal's CLI answers to `workflow ARGS`. */
  async workflow(...args) {
    return JSON.parse((await this.temporal('workflow', ...args, '--output', 'json')).stdout);
  }

  untilOnlyWatching(name) {
    return until('it only waits for jobs', async () => {
      const { pendingActivities = [], pendingWorkflowTask } = await this.workflow('describe', '--workflow-id', name);
      return !pendingWorkflowTask && pendingActivities.every(({ activityType }) => activityType.name === 'watchJobs');
    });
  }

  deleteDatabase() {
    for (const file of globSync('service/temporal.db*', { cwd: this.home, absolute: true })) rmSync(file);
  }

  async close() {
    await this.cli(['down']);
    for (const path of globSync('**/attempt-*.claim', { cwd: this.dir, absolute: true, followSymbolicLinks: false })) {
      const claim = new AttemptFiles('', Number(/(\d+)\.claim$/.exec(path)[1]), dirname(path)).claim();
      if (claim.wrapper) signalProcess(claim.wrapper, 'SIGKILL');
      for (const leader of [claim.command ?? [], claim.timers].flat()) signalGroup(leader, 'SIGKILL');
    }
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

class Project {
  constructor(dir, name) {
    Object.assign(this, {
      dir,
      name,
      spec: join(dir, 'spec.yaml'),
      runDir: join(dir, 'runs', name),
      ledger: new Ledger(dir),
    });
  }

  write(path, text) {
    mkdirSync(dirname(join(this.dir, path)), { recursive: true });
    writeFileSync(join(this.dir, path), text);
    chmodSync(join(this.dir, path), String(text).startsWith('#!') ? 0o755 : 0o644);
  }

  /** A file in the run's folder, or undefined. */
  read(path) {
    return existsSync(join(this.runDir, path)) ? readFileSync(join(this.runDir, path), 'utf8') : undefined;
  }

  record(path) {
    return JSON.parse(this.read(path) ?? 'null');
  }
}

/** A lab for the enclosing file or `describe`, cleared away after it. */
export function useLab(env) {
  const lab = new Lab(env);
  afterAll(() => lab.close());
  return lab;
}

/** The keys of a grid sweep over `n` from 1 to `count`, scored by `loss`. */
export function gridOf(count) {
  return {
    method: 'grid',
    metric: { name: 'loss' },
    parameters: { n: { values: Array.from({ length: count }, (_, index) => index + 1) } },
  };
}
