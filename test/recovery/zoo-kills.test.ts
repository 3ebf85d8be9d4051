import { useLab } from '../support/lab.js';
import { expectZooToSurviveKills } from '../support/zoo-under-fire.js';

const lab = useLab({ LONGHAUL_HISTORY_LIMIT: '150' });

test('with the service killed again and again, no pair is lost and no game counts twice', async () => {
  await expectZooToSurviveKills(lab);
}, 900_000);
