import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { hostedJobs } from '../../activities/write-off.js';
import { findRun } from '../../cli/running/find-run.js';
import { recordRequest } from '../../kinds/requests.js';
import { Home } from '../../store/home.js';
import { logTail } from '../../store/log-files.js';
import { checkNotOwnedElsewhere, writePresence } from '../../store/presence.js';
import { useLab } from '../support/lab.js';
import { openRun } from '../support/open-run.js';

const lab = useLab();

async function openJob() {
  const project = lab.project({ kind: 'job', command: ['true'] });
  return { project, ...(await openRun(lab, project)) };
}

test('a damaged record is named, and not quoted', async () => {
  const { home, run } = await openJob();
  const path = home.path('environments', `${run.id}.json`);
  writeFileSync(path, '{"TOKEN": hunter2}');
  expect(() => home.environmentOf(run)).toThrow(
    new Error(`${path} is damaged: it is not JSON. Mend it, or restore it from a backup.`),
  );
});

test.each(['name', 'id'])('a folder whose %s is a path is refused, and hides no other run', async (field) => {
  const { home, run, project } = await openJob();
  writeFileSync(run.path('run.json'), JSON.stringify({ ...project.record('run.json'), [field]: '../../index' }));
  expect(() => findRun(home, run.dir)).toThrow('run.json is damaged');
  expect(hostedJobs(home)).toEqual([]);
});

test('a path that is no run is not taken for a bad name', () => {
  expect(() => findRun(new Home(lab.home), 'runs/typo')).toThrow("runs/typo is not a run's folder");
});

test.each([
  ['pipe', (log) => execa('mkfifo', [log])],
  ['link to another file', (log, project) => symlinkSync(project.spec, log)],
])('a %s in place of a log is not read', async (_, replace) => {
  const { run, project } = await openJob();
  const { dir, script, log } = run.attempt({ key: 'job', attempt: 1 });
  mkdirSync(dir, { recursive: true });
  writeFileSync(script, '');
  await replace(log, project);
  expect(logTail(run, 'job')).toMatch(/is not a plain file inside the run's folder/);
});

test('a home is known by what is in it, and not by its path', async () => {
  const { home, run } = await openJob();
  symlinkSync(home.dir, join(lab.dir, 'alias'));
  writePresence(run, { home: home.dir, homeId: home.id, waiting: {} });
  expect(() => checkNotOwnedElsewhere(run, new Home(join(lab.dir, 'alias')))).not.toThrow();
  writePresence(run, { home: home.dir, homeId: "that of another host's local disk", waiting: {} });
  expect(() => checkNotOwnedElsewhere(run, home)).toThrow('is being run by');
});

test('retry of one part of a run that has no parts is refused', async () => {
  const { run } = await openJob();
  await expect(recordRequest(run, { type: 'retry', argument: '7' })).rejects.toThrow("the run's name alone");
});
