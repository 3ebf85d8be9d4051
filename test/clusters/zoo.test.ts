import { expectZooToSurviveKills } from '../support/zoo-under-fire.js';
import { useClusterLab } from './support/cluster-lab.js';
import { kubernetes } from './support/clusters.js';

const lab = useClusterLab(kubernetes);

test('on Kubernetes, with the service killed again and again, a zoo loses no pair and counts no game twice', async () => {
  const project = await expectZooToSurviveKills(lab);
  expect(await lab.leftOf(project)).toEqual([]);
}, 900_000);
