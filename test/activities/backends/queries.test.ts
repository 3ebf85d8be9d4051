import fc from 'fast-check';
import { Refusal } from '../../../activities/backends/backend.js';
import { KubernetesBackend } from '../../../activities/backends/kubernetes/backend.js';
import { CallError } from '../../../activities/backends/scheduler/scheduler.js';
import { SlurmBackend } from '../../../activities/backends/slurm/backend.js';
import { quote } from '../../../domain/jobs/shell.js';
import { readText } from '../../../store/files.js';
import { standIn } from '../../support/programs.js';
import { anyText, sample } from '../../support/values.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();

test('a failed look at the size of arrays refuses no job, and is not remembered', async () => {
  const run = newRun({ backend: 'slurm' });
  const backend = new SlurmBackend(run.spec.job.backend, { run, environment: { PATH: run.specDir } });
  const largestIf = (script) => {
    standIn(run.specDir, 'scontrol', script);
    return backend.largestBatch(batchOf(run, 5));
  };
  await expect(largestIf('echo Unable to contact slurm controller >&2; exit 1')).rejects.toThrow(CallError);
  expect(await largestIf('echo Access/permission denied >&2; exit 1')).toBe(1);
  expect(await largestIf('echo MaxArraySize = 4')).toBe(4);
});

/** The first two arguments of the query that kubectl gets under this kubeconfig. */
async function placeUnder(config, asked) {
  const run = newRun({ backend: { type: 'kubernetes', image: 'busybox', ...asked } });
  const script = `case "$*" in
    *'config view'*) printf %s ${quote(JSON.stringify(config))} ;;
    *) printf '%s\\0' "$1" "$2" >"$0.flags"; echo '{"items": []}' ;;
  esac`;
  const environment = standIn(run.specDir, 'kubectl', script);
  await new KubernetesBackend(run.spec.job.backend, { run, environment }).find(batchOf(run));
  return readText(`${run.specDir}/kubectl.flags`).split('\0', 2);
}

test("kubectl is held to the kubeconfig's context, and to its namespace unless the spec has one", async () => {
  const namespace = fc.option(fc.stringMatching(/^[a-z]{1,9}$/), { nil: undefined, freq: 2 });
  for (const [name, own, asked] of sample(fc.tuple(anyText, namespace, namespace), 6)) {
    const config = { contexts: [{ name, context: { namespace: own } }], clusters: [{ cluster: { server: 'x' } }] };
    expect(await placeUnder(config, { namespace: asked })).toEqual([
      `--context=${name}`,
      `--namespace=${asked ?? own ?? 'default'}`,
    ]);
  }
  await expect(placeUnder({ contexts: null, clusters: null }, {})).rejects.toThrow(Refusal);
});
