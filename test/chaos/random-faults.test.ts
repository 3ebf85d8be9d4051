import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { globSync } from 'tinyglobby';
import { Home } from '../../store/home.js';
import { isAlive } from '../../store/processes.js';
import { RunFolder } from '../../store/run-folder.js';
import { isServing, readState } from '../../workers/service/state.js';
import { useLab } from '../support/lab.js';
import { useSmallDisks } from '../support/small-disk.js';
import { until } from '../support/until.js';
import { Clock } from './clock.js';
import { faultsFor } from './faults.js';
import { expectPromisesKept, runsOf } from './judge.js';
import { briefSweep, kindsOfRun } from './kinds.js';

const faultCount = Number(process.env.CHAOS_FAULTS ?? 29);
const seed = Number(process.env.CHAOS_SEED ?? 1);
const order = mersenne(seed);
// Each fault draws afresh, so that one which finds more or fewer jobs than last time changes no later one.
let generator;
const below = (limit) => uniformInt(generator, 0, limit - 1);
const mostFaultsInOneRun = 150;
const lab = useLab({ LONGHAUL_HISTORY_LIMIT: '150' });
const disks = useSmallDisks(lab, { runs: 16 + Math.ceil(faultCount / 4), home: 64 + 2 * faultCount });
const clock = new Clock(lab.dir, seed);
const kinds = [...Object.values(kindsOfRun({ size: 4, wait: clock.wait, retries: 1000 })), briefSweep];
const faults = faultsFor(lab, disks, below);

/** Each kind of fault comes once a round, in a seeded order. The long freeze comes in one round of five. */
function* faultNames() {
  for (let number = 0; ; number++) {
    const round = Object.keys(faults).filter((name) => number % 5 === 0 || !name.includes('timeouts'));
    while (round.length > 0) yield round.splice(uniformInt(order, 0, round.length - 1), 1)[0];
  }
}

async function start(kind) {
  const output = disks.runs.path(`run-${lab.projects}`);
  const project = Object.assign(
    lab.project((ledger) => ({ ...kind.spec(ledger), output }), kind.files),
    { runDir: output },
  );
  await lab.json('run', project.spec, '--detach');
  return { kind, project, killed: new Set(), suffered: [] };
}

/** Only a dead supervisor needs a user. */
async function untilServing() {
  const state = () => readState(new Home(lab.home));
  if (state() === undefined || !isAlive(state().supervisor)) await lab.json('up');
  await until('the service is back', () => isServing(state()));
}

const hasEnded = ({ project }) =>
  RunFolder.open(project.runDir)
    .journal.events()
    .some(({ type }) => type === 'end');

async function explainStuck({ project, suffered }) {
  const look = async (verb) =>
    (await lab.temporal('workflow', verb, '--workflow-id', project.name)).stdout.slice(-3000);
  const live = globSync('{,steps/*/}live/*', { cwd: project.runDir });
  throw new Error(
    [`${project.name} is stuck after: ${suffered}`, await look('describe'), await look('show'), live].join('\n'),
  );
}

test(
  `runs of every kind keep their promises through ${faultCount} faults`,
  async () => {
    const open = new Set();
    const tally = { runs: 0, jobs: 0 };
    const judge = (run) => {
      expectPromisesKept(run.project, run.kind, run.killed);
      open.delete(run);
      // The disk is small. A workflow that has been reset may still write elsewhere in the folder.
      for (const { run: folder } of runsOf(run.project)) rmSync(folder.path('jobs'), { recursive: true, force: true });
      Object.assign(tally, { runs: tally.runs + 1, jobs: tally.jobs + run.kind.jobs });
    };

    const names = faultNames();
    for (let [count, turn] = [0, 0]; count < faultCount; turn++) {
      generator = mersenne(1_000_000 * seed + turn);
      await untilServing();
      for (const run of [...open].filter(hasEnded)) judge(run);
      // The kind that has waited longest for a run gets the next.
      const idle = kinds.findIndex((kind) => ![...open].some((run) => run.kind === kind));
      if (idle >= 0) {
        open.add(await start(kinds[idle]));
        kinds.push(...kinds.splice(idle, 1));
      }
      clock.tick();
      await sleep(below(700));
      const name = names.next().value;
      if ((await faults[name]([...open][below(open.size)], [...open])) === false) continue;
      count++;
      for (const run of open) run.suffered.push(name);
      for (const run of [...open].filter(({ suffered }) => suffered.length > mostFaultsInOneRun))
        await explainStuck(run);
      tally[name] = (tally[name] ?? 0) + 1;
    }

    // Nothing nudges the runs from here on, so one that is stuck stays stuck.
    clock.stop();
    await untilServing();
    for (const run of open) {
      await until('it has ended', () => hasEnded(run), 280_000).catch(() => explainStuck(run));
      judge(run);
    }
    // No kill and no full disk may pass for damage.
    const setAside = readdirSync(join(lab.home, 'service')).filter((file) => /^damaged-.*\.db$/.test(file));
    const damaged = Object.entries(tally).filter(([name]) => name.startsWith('damage'));
    expect(setAside.length).toBeLessThanOrEqual(damaged.reduce((sum, [, count]) => sum + count, 0));
    if (process.env.CHAOS_FAULTS) process.stdout.write(`${JSON.stringify(tally)}\n`);
  },
  600_000 + faultCount * 30_000,
);
