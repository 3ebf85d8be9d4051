import { Home } from '../store/home.js';
import { stopService } from '../workers/service/control.js';
import { answer, type JsonOption } from './output.js';

export async function down(options: JsonOption): Promise<void> {
  const stopped = await stopService(new Home());
  answer(options, { stopped }, () =>
    stopped
      ? 'The service is down. Running jobs go on, and "longhaul up" takes their runs up again.'
      : 'The service was not up.',
  );
}
