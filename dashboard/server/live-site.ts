import type { Home } from '../../store/home.js';
import { isAlive, isOnThisHost } from '../../store/processes.js';
import { configuredTarget } from '../../workers/connection.js';
import { loopback } from '../../workers/service/ports.js';
import { readState } from '../../workers/service/state.js';
import type { Site } from '../site.js';

export function liveSite(home: Home, token: string): Site & Required<Pick<Site, 'live'>> {
  const url = (run: string, path = ''): string => `/runs/${encodeURIComponent(run)}${path}?token=${token}`;
  return {
    runUrl: url,
    jobUrl: (run, key) => url(run, `/jobs/${key}`),
    logUrl: (run, key, attempt) => url(run, attempt === undefined ? `/jobs/${key}` : `/attempts/${attempt}/${key}`),
    logBytes: 64 * 1024,
    live: {
      homeUrl: `/?token=${token}`,
      curvesUrl: (run) => url(run, '/curves'),
      rawLogUrl: (run, key, attempt) => url(run, `/logs/${attempt}/${key}`),
      actionUrl: (run, action, trial) => url(run, trial === undefined ? `/${action}` : `/${action}/${trial}`),
      temporalUrl: (run) => temporalUrl(home, run),
    },
  };
}

/** A workflow's id is its run's name. */
function temporalUrl(home: Home, run: string): string | undefined {
  const { embedded, server, namespace } = readState(home) ?? {};
  const isUp = embedded && server && isOnThisHost(server) && isAlive(server);
  const base = process.env.LONGHAUL_TEMPORAL_UI || (isUp ? `http://${loopback}:${embedded.uiPort}` : undefined);
  if (base === undefined) return undefined;
  const path = ['namespaces', namespace ?? configuredTarget()?.namespace ?? 'default', 'workflows', run];
  return `${base.replace(/\/$/, '')}/${path.map(encodeURIComponent).join('/')}`;
}
