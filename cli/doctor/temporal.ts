import type { Home } from '../../store/home.js';
import { externalTarget } from '../../workers/service/target.js';
import { cachedTemporal, installedTemporal, userForTemporal } from '../../workers/service/temporal-program.js';
import { ask, failure, ok, orFailure, type Finding } from './finding.js';

const install = 'or run "conda install -c conda-forge temporalio-cli"';

/** Looks where the service would, and installs nothing. */
export function checkTemporalProgram(home: Home): Promise<Finding> {
  return orFailure(
    "Correct the TEMPORAL_* variables or temporal.toml, or unset them to use Longhaul's own server.",
    async () => {
      if (externalTarget(home)) return ok('not needed, as your settings name a Temporal cluster');
      const { found: program, tooOld } = await installedTemporal();
      if (program === undefined && tooOld !== undefined)
        return failure(`${tooOld} is older than version 1.4.0`, `Let "longhaul up" install another, ${install}.`);
      if (program === undefined)
        return failure(
          `"temporal" is not on PATH or at ${cachedTemporal()}`,
          `Let "longhaul up" install it, ${install}.`,
        );
      Object.assign(process.env, userForTemporal());
      return orFailure(`Remove ${program}. Then let "longhaul up" install another, ${install}.`, async () =>
        ok(`${await ask(program, '--version')}, at ${program}`),
      );
    },
  );
}
