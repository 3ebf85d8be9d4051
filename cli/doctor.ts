import { messageOf, UserError } from '../domain/errors.js';
import { columns } from '../domain/format.js';
import { readDuration } from '../domain/spec/units.js';
import { didYouMean } from '../domain/text.js';
import { Home } from '../store/home.js';
import { backendTypes, checkBackend, isFound, type BackendType } from './doctor/backends.js';
import type { Finding } from './doctor/finding.js';
import { checkPrivacy, checkService } from './doctor/service.js';
import { checkStateFolder } from './doctor/state-folder.js';
import { checkTemporalProgram } from './doctor/temporal.js';
import { checkWithJob } from './doctor/test-job.js';
import { answer, say, type JsonOption } from './output.js';

export interface DoctorOptions extends JsonOption {
  /** `true` stands for each backend that is found. */
  backend?: string | true;
  set?: string[];
  wait: string;
}

type Check = { name: string } & Finding;

export async function doctor(options: DoctorOptions): Promise<void> {
  const { backend, set: overrides = [] } = options;
  if (backend === undefined && overrides.length > 0) throw new UserError('--set changes the test job. Add --backend.');
  const [home, waitSeconds] = [new Home(), readWait(options.wait)];
  const named = typeof backend === 'string' ? readBackend(backend) : undefined;
  const types = named ? [named] : backendTypes.filter(isFound);

  const checks = await Promise.all([
    check('temporal', checkTemporalProgram(home)),
    check('service', checkService(home)),
    check('privacy', checkPrivacy(home)),
    check('state folder', checkStateFolder(home)),
    ...types.map((type) => check(type, checkBackend(type, overrides))),
  ]);
  const isSound = (type: BackendType): boolean => checks.some(({ name, status }) => name === type && status === 'ok');
  for (const type of backend === undefined ? [] : types.filter(isSound)) {
    say(`Running a test job on the ${type} backend.`);
    checks.push(await check(`${type} job`, checkWithJob(home, { type, overrides, waitSeconds })));
  }

  const isWell = checks.every(({ status }) => status !== 'failed') && (named === undefined || isSound(named));
  answer(options, { ok: isWell, checks }, () => columns(checks.flatMap(rowsOf)).join('\n'));
  if (!isWell) process.exitCode = 1;
}

async function check(name: string, finding: Promise<Finding>): Promise<Check> {
  return { name, ...(await finding) };
}

function rowsOf(check: Check): string[][] {
  const remedy = check.status === 'ok' ? [] : [['', '', `-> ${check.remedy}`]];
  return [[check.status, check.name, check.detail.replace(/\s*\n\s*/g, ' ')], ...remedy];
}

function readBackend(typed: string): BackendType {
  const type = backendTypes.find((type) => type === typed);
  if (type === undefined) throw new UserError(`There is no backend named ${typed}. ${didYouMean(typed, backendTypes)}`);
  return type;
}

function readWait(typed: string): number {
  try {
    return readDuration(typed);
  } catch (error) {
    throw new UserError(`--wait ${messageOf(error)}`);
  }
}
