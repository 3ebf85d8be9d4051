import { readFileSync, statSync } from 'node:fs';
import type { Client } from '@temporalio/client';
import { UserError } from '../domain/errors.js';
import { plural } from '../domain/text.js';
import { decodeText } from '../store/encoding.js';
import { Home } from '../store/home.js';
import { replayHistories, type NamedHistory } from '../workers/replay.js';
import { Controller } from './control/controller.js';
import { answer, type JsonOption } from './output.js';

/** Checks that today's workflow code takes the same steps as a run's recorded histories show. */
export async function replay(nameOrFile: string, options: JsonOption): Promise<void> {
  const home = new Home();
  const isFile = statSync(nameOrFile, { throwIfNoEntry: false })?.isFile() ?? false;
  const name = isFile ? nameOrFile : home.getRun(nameOrFile).name;
  const { replayed, failures: failed } = isFile
    ? await replayHistories([readHistory(name)])
    : await Controller.use(home, ({ client }) => replayHistories(historiesOf(client, name)));
  if (replayed === 0)
    throw new UserError(`Temporal has no history of ${name}. Its database may be newer than the run.`);

  const failures = failed.map(({ runId, message }) => `${runId}: ${message}`);
  const ok = failures.length === 0;
  answer(options, { name, ok, replayed, failures }, () =>
    ok
      ? `${name} replays: ${plural(replayed, 'execution')} checked.`
      : [`${name} does not replay with this code:`, ...failures].join('\n'),
  );
  if (!ok) process.exitCode = 1;
}

function readHistory(path: string): NamedHistory {
  try {
    const history = JSON.parse(decodeText(readFileSync(path))) as {
      events?: { workflowExecutionStartedEventAttributes?: { workflowId?: string } }[];
    };
    const started = history.events?.[0]?.workflowExecutionStartedEventAttributes;
    if (started) return { workflowId: started.workflowId ?? 'replay', history };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new UserError(
    `${path} is not a workflow's history. Save one with: temporal workflow show --workflow-id NAME --output json`,
  );
}

async function* historiesOf(client: Client, name: string): AsyncGenerator<NamedHistory> {
  const quoted = JSON.stringify(name);
  yield* client.workflow.list({ query: `WorkflowId = ${quoted} OR TemporalScheduledById = ${quoted}` }).intoHistories();
}
