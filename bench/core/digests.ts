import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { medianOf, secondsFor, type Workbench } from './workbench.js';

const megabytes = 2048;

/** Times `longhaul verify`, which trusts no cache, against `sha256sum` on the same files. */
export async function digestSpeed(bench: Workbench): Promise<void> {
  for (const files of [1, 16]) {
    const spec = bench.spec(`digests-${files}`, { kind: 'job', command: ['true'], pin: ['data'] });
    const [dir, name, block] = [dirname(spec), `digests-${files}-spec`, randomBytes(1024 * 1024)];
    mkdirSync(join(dir, 'data'));
    for (let file = 0; file < files; file++)
      await writeFile(join(dir, 'data', String(file)), Array<Buffer>(megabytes / files).fill(block));
    await bench.longhaul('pin', spec);
    await bench.longhaul('run', spec);

    const ours = await medianOf(3, () => secondsFor(() => bench.longhaul('verify', name)));
    const theirs = await medianOf(3, () =>
      secondsFor(() => execa('sha256sum', ['--check', `${spec}.lock`], { cwd: dir })),
    );
    const unchanged = await secondsFor(() => bench.longhaul('pin', spec));
    const more = (await bench.peakMegabytes('verify', name)) - (await bench.peakMegabytes('status', name));
    console.log(
      `2 GiB in ${files}: verify ${ours.toFixed(2)} s, sha256sum ${theirs.toFixed(2)} s, ${more.toFixed(0)} MB more than status; ` +
        `${unchanged.toFixed(2)} s when unchanged files are skipped`,
    );
    rmSync(dir, { recursive: true });
  }
}
