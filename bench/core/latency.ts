import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medianOf, randomSweep, secondsFor, type Service, type Workbench } from './workbench.js';

const noteStart = 'date +%s.%N >>starts';

export async function latency(bench: Workbench): Promise<void> {
  const firstJob = await medianOf(5, async (time) => {
    const spec = bench.spec(`first-${time}`, randomSweep(1, 1, ['sh', '-c', `${noteStart}; echo loss=1`]));
    const began = Date.now() / 1000;
    await bench.longhaul('run', spec);
    return (await bench.untilWritten(`first-${time}/starts`, 1)) - began;
  });
  const status = await medianOf(5, () => secondsFor(() => bench.longhaul('status', 'first-0-spec')));
  console.log(`run to the first job: ${firstJob.toFixed(2)} s; status: ${status.toFixed(2)} s`);
}

/** From SIGKILL of the worker, just as a trial ends, to the start of the next trial. */
export async function takeOver(bench: Workbench): Promise<void> {
  const kills = 5;
  const gated = `${noteStart}; until [ -e go-$(wc -l <starts) ]; do sleep 0.02; done; echo loss=1`;
  await bench.longhaul('run', bench.spec('take-over', randomSweep(kills + 1, 1, ['sh', '-c', gated])), '--detach');
  const finish = (trial: number): void => writeFileSync(join(bench.dir, 'take-over', `go-${trial}`), '');
  const seconds = await medianOf(kills, async (time) => {
    await bench.untilWritten('take-over/starts', time + 1);
    process.kill((await bench.longhaul<Service>('up')).workerPid, 'SIGKILL');
    const killedAt = Date.now() / 1000;
    finish(time + 1);
    return (await bench.untilWritten('take-over/starts', time + 2)) - killedAt;
  });
  finish(kills + 1);
  await bench.longhaul('wait', 'take-over-spec');
  console.log(`From a worker's SIGKILL to the next trial's start: ${seconds.toFixed(2)} s`);
}
