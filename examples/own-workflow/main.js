// Runs a workflow of our own on a worker of our own, with Longhaul's workflows as its children.
//   node examples/own-workflow/main.js [SWEEP_SPEC]
import { resolve } from 'node:path';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { createActivities, ensureService, Home } from 'longhaul';
import * as ownActivities from './activities.js';

const sweepSpec = resolve(process.argv[2] ?? `${import.meta.dirname}/../mnist/sweep.yaml`);
const taskQueue = 'own-workflow';

Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { forward: {} } } });
const { target } = await ensureService(new Home(), { say: console.error });
const { namespace } = target;
const connection = await NativeConnection.connect(target.options);
const worker = await Worker.create({
  connection,
  namespace,
  taskQueue,
  workflowsPath: `${import.meta.dirname}/workflows.js`,
  activities: { ...createActivities(), ...ownActivities },
});

const result = await worker.runUntil(
  new Client({ connection, namespace }).workflow.execute('sweepThenTrain', {
    workflowId: 'digits',
    workflowIdConflictPolicy: 'USE_EXISTING',
    taskQueue,
    args: [{ sweepSpec }],
  }),
);
console.log(JSON.stringify(result));
await connection.close();
