import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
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

type Times = Record<'first' | 'serverCpu' | 'next', number>;

const cli = fileURLToPath(new URL('../../cli/main.js', import.meta.url));
const rounds = Number(process.argv[2] ?? 5);
const lastLine = 'The last line of the log';
const cases: Case[] = [
  { title: 'A sweep of 10,000 trials', path: '/runs/large', proof: '1–25 of 10,000', targetMs: 2000 },
  { title: 'The same, with 60 curves', path: '/runs/large', proof: '60 of 10,000 trials', targetMs: 2000 },
  { title: 'A trial with a log of 1 GB', path: '/runs/noisy/jobs/trial-0001', proof: lastLine, targetMs: 1000 },
];

const dir = mkdtempSync(join(tmpdir(), 'longhaul-bench-'));
const home = new Home(join(dir, 'home'));
const browser = await launchChromium();
try {
  await writeSweep(home, dir, 'large', 10_000);
  growLog(await writeSweep(home, dir, 'noisy', 1), 'trial-0001', 1e9, lastLine);
  console.log(`${cpus().length} x ${cpus()[0]?.model}; median (range) of ${rounds}\n`);
  console.log('| Page | First visit | Its server CPU | Next visit | Target | Load |\n' + '| --- '.repeat(6) + '|');
  for (const one of cases) {
    const times: Times[] = [];
    while (times.length < rounds) times.push(await visitTwice(browser, one));
    const figures = (['first', 'serverCpu', 'next'] as const).map((name) => describe(times.map((one) => one[name])));
    console.log(`| ${[one.title, ...figures, `${one.targetMs} ms`, loadavg()[0]?.toFixed(1)].join(' | ')} |`);
  }
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}

/** Milliseconds from asking for the page to seeing it: from a dashboard that has just started, and then again. */
async function visitTwice(browser: Browser, { path, proof }: Case): Promise<Times> {
  const server = execa(process.execPath, [cli, 'ui', '--json'], { env: { LONGHAUL_HOME: home.dir }, reject: false });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  try {
    const url = Object.assign(new URL(await printedUrl(server.stdout)), { pathname: path });
    const visit = async (): Promise<number> => {
      await page.goto('about:blank');
      const startedAt = performance.now();
      await page.goto(url.href);
      await page.locator('output, .keys, .log', { hasText: proof }).first().waitFor();
      return performance.now() - startedAt;
    };
    const cpuBefore = cpuMs(server.pid);
    return { first: await visit(), serverCpu: cpuMs(server.pid) - cpuBefore, next: await visit() };
  } finally {
    await page.close();
    server.kill();
    await server;
  }
}

/** User and system time, which a busy machine inflates far less than it does the clock's. A tick is 10 ms. */
function cpuMs(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

function describe(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[Math.floor(sorted.length / 2)]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}
