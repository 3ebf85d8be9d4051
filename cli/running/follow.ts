import { setTimeout as sleep } from 'node:timers/promises';
import { createLogUpdate } from 'log-update';
import { UserError } from '../../domain/errors.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { summarize, type RunSummary } from '../../kinds/summary.js';
import { exists } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Controller } from '../control/controller.js';
import { answer, printable, say, type JsonOption } from '../output.js';
import { liveText, plainText, statusText } from '../views/status.js';

const tickMs = 100;
const diagnoseEveryMs = 2000;
const patienceMs = 15_000;

/** Shows a run's progress until it ends. It reads the folder, so it goes on through any outage of the service. */
export async function follow(run: RunFolder, controller: Controller, options: JsonOption): Promise<void> {
  const display = process.stderr.isTTY ? liveDisplay() : plainDisplay(options);
  const said = new Set<string>();
  const remark = (message: string | undefined): void => {
    if (message !== undefined && !said.has(message)) display.remark(message);
    if (message !== undefined) said.add(message);
  };
  const detach = (): void => {
    display.end();
    say(
      `Detached; ${run.name} goes on. "longhaul wait ${run.name}" follows it, and "longhaul cancel ${run.name}" ends it.`,
    );
    if (options.json) answer(options, summarize(run), () => '');
    process.exit(130);
  };
  process.once('SIGINT', detach);

  let [drawAt, diagnoseAt, attendedAt] = [0, Date.now() + diagnoseEveryMs, Date.now()];
  for (; !hasEnded(run.journal.controls().phase); await sleep(tickMs)) {
    const began = Date.now();
    // What is read of a folder that is away would be remembered as missing.
    if (began >= drawAt && exists(run.path('run.json'))) {
      const summary = summarize(run);
      display.draw(summary);
      if (summary.controller === 'present') attendedAt = began;
      if (began - attendedAt > patienceMs)
        remark('The controller is away. Running jobs go on, and "longhaul up" brings it back.');
      [summary.reason, summary.trouble].forEach(remark);
      drawAt = began + Math.max(display.everyMs, (Date.now() - began) * 20);
    }
    if (began >= diagnoseAt) {
      const { fault, fatal } = await controller.diagnose(run).catch(() => ({ fault: undefined, fatal: undefined }));
      if (fatal !== undefined && !hasEnded(run.journal.controls().phase)) {
        display.end();
        throw new ControllerLost(
          `${fatal} Running jobs go on, and "longhaul wait ${run.name}" takes the run up again.`,
        );
      }
      remark(fault && `Waiting: ${fault}`);
      diagnoseAt = Date.now() + diagnoseEveryMs;
    }
  }
  process.off('SIGINT', detach);
  display.end();
  showEnd(run, options);
}

export class ControllerLost extends UserError {
  override readonly exitCode = 1;
}

export function showEnd(run: RunFolder, options: JsonOption): void {
  const summary = summarize(run);
  answer(options, summary, () => statusText(summary));
  if (summary.state === 'failed' || summary.state === 'cancelled') process.exitCode = 1;
}

interface Display {
  everyMs: number;
  draw(summary: RunSummary): void;
  remark(message: string): void;
  end(): void;
}

function liveDisplay(): Display {
  const update = createLogUpdate(process.stderr, { showCursor: true });
  return {
    everyMs: 200,
    draw: (summary) => update(printable(liveText(summary))),
    remark(message) {
      update.clear();
      say(message);
    },
    end: () => update.clear(),
  };
}

function plainDisplay({ json }: JsonOption): Display {
  let last = '';
  return {
    everyMs: 1000,
    draw(summary) {
      const line = plainText(summary);
      if (line !== last) (json ? process.stderr : process.stdout).write(`${printable(line)}\n`);
      last = line;
    },
    remark: say,
    end: () => undefined,
  };
}
