import { chownSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach } from '@jest/globals';
import { execa, execaSync } from 'execa';
import { findProgram } from '../../../activities/programs.js';
import { Lab } from '../../support/lab.js';
import { until } from '../../support/until.js';

if (process.env.LAB_USER === undefined) throw new Error('These tests need their clusters: npm run test:clusters');

const [uid, gid] = ['-u', '-g'].map((flag) => Number(execaSync('id', [flag, process.env.LAB_USER]).stdout));
export const labUser = { uid, gid };

/** A lab in which Longhaul runs as an ordinary user, and every call to the scheduler is noted on its way there. */
export class ClusterLab extends Lab {
  constructor(cluster) {
    super(cluster.env);
    this.cluster = cluster;
    this.unfinished = new Set();
    const shims = join(this.dir, 'shims');
    mkdirSync(shims);
    for (const program of cluster.programs) writeFileSync(join(shims, program), this.shim(program), { mode: 0o755 });
    const own = { HOME: this.dir, XDG_CACHE_HOME: this.dir, KUBECACHEDIR: join(this.dir, 'kube'), TMPDIR: '/tmp' };
    Object.assign(this.env, own, {
      PATH: `${shims}:${process.env.LAB_DIR}/bin:${process.env.LAB_DIR}/htcondor/bin:/usr/bin:/bin`,
    });
    chownSync(this.dir, uid, gid);
  }

  /** While `hold-reply` exists, the answer to a submission is kept back. */
  shim(program) {
    return `#!/bin/sh
      echo "${program} $*" >>${this.dir}/calls
      ${findProgram(program, process.env.PATH)} "$@"; code=$?
      case "${program} $*" in ${this.cluster.submitCall})
        while [ -e ${this.dir}/hold-reply ]; do sleep 0.1; done ;;
      esac
      exit $code`;
  }

  cli(args, options) {
    return super.cli(args, { ...labUser, ...options });
  }

  /** Runs any program as the user, with no note of it. */
  async asUser(program, args, options) {
    const env = { ...this.env, PATH: process.env.PATH };
    return (await execa(program, args, { ...labUser, env, extendEnv: false, cwd: this.dir, ...options })).stdout;
  }

  /** A project whose jobs go to this lab's cluster. Its `backend` adds to the cluster's settings. A campaign's steps name their own. */
  project(spec, files) {
    const onCluster = (ledger) => {
      const written = typeof spec === 'function' ? spec(ledger) : spec;
      if (written.kind === 'campaign') return written;
      return { ...written, backend: { ...this.cluster.backend, ...written.backend } };
    };
    const project = super.project(onCluster, files);
    execaSync('chown', ['-R', `${uid}:${gid}`, project.dir]);
    return project;
  }

  async start(project, options) {
    const { exitCode, stderr } = await this.cli(['run', project.spec, '--detach'], options);
    if (exitCode !== 0) throw new Error(stderr);
    this.unfinished.add(project);
    return project;
  }

  /** Runs the project to its end, and returns its summary. */
  async finish(project, options, args = ['run', project.spec]) {
    this.unfinished.add(project);
    const summary = JSON.parse((await this.cli([...args, '--json'], options)).stdout);
    this.unfinished.delete(project);
    return summary;
  }

  wait(project) {
    return this.finish(project, {}, ['wait', project.name]);
  }

  /** The calls so far that match. */
  calls(pattern) {
    const path = join(this.dir, 'calls');
    return (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []).filter((call) => pattern.test(call));
  }

  /** Waits until `status` says something that matches. */
  untilStatus(project, pattern) {
    let heard;
    // Starting the command costs more than all else in a test, so it is run only when the controller has news.
    const hasNews = () => heard !== (heard = project.read('cache/controller.json'));
    const status = async () => (await this.cli(['status', project.name])).stdout;
    return until(`status says ${pattern}`, async () => hasNews() && pattern.test(await status()));
  }

  /** What the scheduler still holds of the run. */
  async leftOf(project) {
    const { id } = project.record('run.json');
    return (await this.cluster.queue(this)).filter((name) => name.includes(id));
  }

  /** So that a test that failed leaves nothing in the way of the next. */
  async tidy() {
    for (const { name } of this.unfinished) await this.cli(['cancel', name], { timeout: 60_000 });
    this.unfinished.clear();
    writeFileSync(join(this.dir, 'calls'), '');
    chownSync(join(this.dir, 'calls'), uid, gid);
  }
}

export function useClusterLab(cluster) {
  const lab = new ClusterLab(cluster);
  afterEach(() => lab.tidy());
  afterAll(() => lab.close());
  return lab;
}
