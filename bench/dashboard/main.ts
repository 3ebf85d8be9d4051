import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Browser } from 'playwright-core';
import { Home } from '../../store/home.js';
import { launchChromium, printedUrl } from './drive.js';
import { growLog, writeSweep } from './folders.js';

interface Case {
  title: string;
  path: string;
  /** Is on the page only once it is whole and its scripts have run. */
  proof: string;
  targetMs: number;
}

const cli = fileURLToPath(new URL('../../cli/main.js', import.meta.url));
const rounds = 5;
const lastLine = 'The last line of the log';
const cases: Case[] = [
  { title: 'A sweep of 10,000 trials', path: '/runs/large', proof: '1–25 of 10,000', targetMs: 2000 },
  { title: 'A trial with a log of 1 GB', path: '/runs/noisy/jobs/trial-0001', proof: lastLine, targetMs: 1000 },
];

const dir = mkdtempSync(join(tmpdir(), 'longhaul-bench-'));
const home = new Home(join(dir, 'home'));
const browser = await launchChromium();
try {
  await writeSweep(home, dir, 'large', 10_000);
  growLog(await writeSweep(home, dir, 'noisy', 1), 'trial-0001', 1e9, lastLine);
  console.log(
    `${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}; median (range) of ${rounds}\n`,
  );
  console.log('| Page | First visit | Next visit | Target |\n| --- | --- | --- | --- |');
  for (const one of cases) {
    const times: [number, number][] = [];
    while (times.length < rounds) times.push(await visitTwice(browser, one));
    const [first, next] = [describe(times.map(([ms]) => ms)), describe(times.map(([, ms]) => ms))];
    console.log(`| ${one.title} | ${first} | ${next} | ${one.targetMs} ms |`);
  }
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}

/** Milliseconds from asking for the page to seeing it: from a dashboard that has just started, and then again. */
async function visitTwice(browser: Browser, { path, proof }: Case): Promise<[number, number]> {
  const server = execa(process.execPath, [cli, 'ui', '--json'], { env: { LONGHAUL_HOME: home.dir }, reject: false });
  const page = await browser.newPage();
  try {
    const url = Object.assign(new URL(await printedUrl(server.stdout)), { pathname: path });
    const visit = async (): Promise<number> => {
      await page.goto('about:blank');
      const startedAt = performance.now();
      await page.goto(url.href);
      await page.locator('output, .log', { hasText: proof }).waitFor();
      return performance.now() - startedAt;
    };
    return [await visit(), await visit()];
  } finally {
    await page.close();
    server.kill();
    await server;
  }
}

function describe(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[Math.floor(sorted.length / 2)]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}
