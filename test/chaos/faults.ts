import { existsSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { liveAttempts } from '../../store/batches.js';
import { Home } from '../../store/home.js';
import { signalProcess } from '../../store/processes.js';
import { RunFolder } from '../../store/run-folder.js';
import { databasePath } from '../../workers/service/database.js';
import { readState } from '../../workers/service/state.js';
import { damages } from '../support/damage.js';
import { runsOf } from './judge.js';

/** Each fault takes the run that it is aimed at and all that are open, and returns false if it found no target. */
export function faultsFor(lab, disks, below) {
  const workflow = (verb, { project }, ...args) => {
    const runs = runsOf(project);
    const { run } = runs[runs.length > 1 ? below(runs.length) : 0];
    return lab.temporal('workflow', verb, '--workflow-id', run.name, ...args);
  };
  const freezeWorker = async (ms) => {
    const { worker } = readState(new Home(lab.home));
    signalProcess(worker, 'SIGSTOP');
    await sleep(ms);
    signalProcess(worker, 'SIGCONT');
  };
  const damage = () => Object.values(damages)[below(Object.keys(damages).length)](databasePath(new Home(lab.home)));
  const fill = async (disk) => {
    disk.fill();
    await sleep(300 + below(1200));
    disk.free();
  };
  return {
    'kill the worker': () => lab.kill('worker'),
    'kill the server': () => lab.kill('server'),
    'kill the whole service': () => lab.blackout(),
    'lose the database': async () => {
      await lab.blackout();
      lab.deleteDatabase();
    },
    'damage the database': async () => {
      await lab.blackout();
      damage();
    },
    // The supervisor is left to find it, with nobody to type "up".
    'damage the database under the supervisor': async () => {
      signalProcess(readState(new Home(lab.home)).server, 'SIGSTOP');
      damage();
      await lab.kill('server');
    },
    // These have a second copy, or can be learnt again, so their loss must cost nothing.
    'damage records': async (_, runs) => {
      await lab.blackout();
      const records = runs.flatMap(({ project }) => [
        ...globSync('{,steps/*/}live/*.{json,submitted}', { cwd: project.runDir, absolute: true }),
        ...globSync('jobs/*/trial.json', { cwd: project.runDir, absolute: true }).filter((path) =>
          existsSync(join(dirname(path), 'result.json')),
        ),
      ]);
      for (const path of records) truncateSync(path, below(8));
      return records.length > 0;
    },
    'kill the CLI': ({ project }) =>
      lab.cli(['run', project.spec], { timeout: 200 + below(800), killSignal: 'SIGKILL' }),
    // Neither changes a result. The first takes back the jobs that wait, and the second scores the finished ones again.
    'amend, and kill the CLI': async ({ project }) => {
      const { spec } = RunFolder.open(project.runDir);
      const places = spec.steps?.map(({ name }) => `steps.${name}.set.`) ?? [''];
      const summary = spec.metric
        ? ['--set', `metric.summary=${spec.metric.summary === 'best' ? 'last' : 'best'}`]
        : [];
      const amend = (round, options) =>
        lab.cli(
          ['amend', project.name, ...places.flatMap((place) => ['--set', `${place}env.ROUND=${round}`]), ...summary],
          options,
        );
      await amend(below(1e9), { timeout: 300 + below(1000), killSignal: 'SIGKILL' });
      expect((await amend(below(1e9))).exitCode).toBe(0);
    },
    'kill a wrapper': (_, runs) => runs.some(killWrapper),
    'freeze the worker': () => freezeWorker(1500),
    // Heartbeats time out after 20 s.
    'freeze the worker past its timeouts': () => freezeWorker(23_000),
    "fill the run folders' disk": () => fill(disks.runs),
    "fill the database's disk": () => fill(disks.home),
    'terminate the workflow': async (run) => {
      const { failed } = await workflow('terminate', run);
      await lab.json('run', run.project.spec, '--detach');
      return !failed;
    },
    'reset the workflow': async (run) => {
      const to = below(2) ? 'FirstWorkflowTask' : 'LastWorkflowTask';
      return !(await workflow('reset', run, '--type', to, '--reason', 'chaos')).failed;
    },
  };
}

function killWrapper({ project, killed }) {
  return runsOf(project).some(({ run, prefix }) => {
    const files = liveAttempts(run)
      .map((ref) => run.attempt(ref))
      .find((files) => files.claim()?.command && !files.hasExitRecord());
    if (files === undefined) return false;
    killed.add(prefix + files.id);
    signalProcess(files.claim().wrapper, 'SIGKILL');
    return true;
  });
}
