import { executeChild, proxyActivities, workflowInfo } from '@temporalio/workflow';
import { probeThenTrain, sweep } from 'longhaul/workflows';

// The worker has to know the children too.
export * from 'longhaul/workflows';

const { writeTrainingSpec, readResults } = proxyActivities({ startToCloseTimeout: '1m' });

/** Finds the best settings, then trains with them under a budget. */
export async function sweepThenTrain({ sweepSpec }) {
  // A child's workflow id is its run's name.
  const [search, training] = ['search', 'training'].map((part) => `${workflowInfo().workflowId}-${part}`);
  await executeChild(sweep, { workflowId: search, args: [{ spec: sweepSpec }] });
  const spec = await writeTrainingSpec(search);
  await executeChild(probeThenTrain, { workflowId: training, args: [{ spec }] });
  return readResults(training);
}
