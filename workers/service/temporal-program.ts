import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { findProgram } from '../../activities/programs.js';
import { messageOf, UserError } from '../../domain/errors.js';

/** Leaves `bin/temporal` in the folder. */
type Installer = (prefix: string) => Promise<void>;

const officialDownload = 'https://temporal.download/cli/archive/latest';

/** In the cache that all of a user's services share. */
export function cachedTemporal(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'longhaul', 'bin', 'temporal');
}

/** For a uid that is not in passwd, Go takes the user from these two, and `temporal` panics without them. */
export function userForTemporal(): Record<string, string> {
  return { USER: process.env.USER || 'longhaul', HOME: process.env.HOME || '/' };
}

/** The first program that can run the service's server, and any before it that cannot. */
export async function installedTemporal(): Promise<{ found?: string; tooOld?: string }> {
  let tooOld: string | undefined;
  for (const program of [findProgram('temporal', process.env.PATH), findProgram(cachedTemporal())]) {
    if (program === undefined) continue;
    if (!(await isTooOld(program))) return { found: program, tooOld };
    tooOld ??= program;
  }
  return { tooOld };
}

/** The option came with version 1.4.0. The version itself says nothing, as conda-forge's builds are all 0.0.0-DEV. */
async function isTooOld(program: string): Promise<boolean> {
  const { execa } = await import('execa');
  const options = { reject: false, env: userForTemporal(), timeout: 60_000, all: true } as const;
  const { all } = await execa(program, ['--disable-config-env', '--help'], options);
  return /unknown flag|flag provided but not defined/.test(all ?? '');
}

/** The `temporal` program, installed first if need be. */
export async function findTemporal(say: (message: string) => void): Promise<string> {
  const [{ found, tooOld }, cached] = [await installedTemporal(), cachedTemporal()];
  if (found !== undefined) return found;
  const lack = tooOld
    ? `${tooOld} is older than version 1.4.0, and another`
    : 'The "temporal" program is not on PATH, and';

  const failures: string[] = [];
  await mkdir(dirname(cached), { recursive: true });
  for (const [source, install] of installers()) {
    say(`Installing Temporal with ${source}. This happens once.`);
    const scratch = await mkdtemp(join(dirname(cached), '.install-'));
    try {
      await install(join(scratch, 'prefix'));
      // The program is one file that needs no other, and the rename shows it whole or not at all.
      await rename(join(scratch, 'prefix', 'bin', 'temporal'), cached);
      return cached;
    } catch (error) {
      failures.push(`${source}: ${messageOf(error).split('\n')[0]}`);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
  throw new UserError(
    `${lack} could not be installed (${failures.join('; ')}). ` +
      `Install it with "conda install -c conda-forge temporalio-cli", or see https://docs.temporal.io/cli and save it as ${cached}.`,
  );
}

function installers(): [source: string, install: Installer][] {
  const tools = { micromamba: process.env.MAMBA_EXE, mamba: undefined, conda: process.env.CONDA_EXE };
  const present = Object.entries(tools).flatMap(([name, fromShellHook]): [string, Installer][] => {
    const tool = findProgram(name, process.env.PATH) ?? (fromShellHook && findProgram(fromShellHook));
    return tool ? [[name, (prefix) => installFromCondaForge(tool, prefix)]] : [];
  });
  return [...present, ["Temporal's own download", download]];
}

async function installFromCondaForge(tool: string, prefix: string): Promise<void> {
  const { execa } = await import('execa');
  const create = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '--channel',
    'conda-forge',
    'temporalio-cli',
  ];
  const { failed, stderr, shortMessage } = await execa(tool, create, { reject: false, timeout: 15 * 60_000 });
  if (failed) throw new Error(stderr.trim().split('\n').at(-1) || shortMessage);
}

async function download(prefix: string): Promise<void> {
  const { execa } = await import('execa');
  const url = `${process.env.LONGHAUL_TEMPORAL_DOWNLOAD || officialDownload}?platform=linux&arch=${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(15 * 60_000) });
  if (!response.ok || response.body === null) throw new Error(`HTTP status ${response.status}`);
  const archive = join(prefix, 'temporal.tar.gz');
  await mkdir(join(prefix, 'bin'), { recursive: true });
  await pipeline(response.body, createWriteStream(archive));
  await execa('tar', ['-xzf', archive, '-C', join(prefix, 'bin'), 'temporal']);
}
