import { execa } from 'execa';
import pMap from 'p-map';
import { join, relative } from 'node:path';
import { isSource } from '../../domain/code-files.js';
import { isWithin } from './project.js';

const mostUntracked = 200;

/** Nothing that a repository configures is run, and a large file's changes are named and not copied. */
const options = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'core.bigFileThreshold=1m'];
const diff = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--src-prefix=a/', '--dst-prefix=b/'];

/** Gives nothing where there is no git, or no checkout. */
async function git(cwd: string, args: string[], input = ''): Promise<Buffer> {
  const { stdout } = await execa('git', [...options, ...args], {
    cwd,
    input,
    reject: false,
    timeout: 30_000,
    encoding: 'buffer',
    stripFinalNewline: false,
  });
  return Buffer.from(stdout ?? []);
}

export class Checkout {
  private constructor(private readonly top: string) {}

  static async around(dir: string): Promise<Checkout | undefined> {
    const top = (await git(dir, ['rev-parse', '--show-toplevel'])).toString().replace(/\n$/, '');
    return top === '' ? undefined : new Checkout(top);
  }

  async tracked(): Promise<Set<string>> {
    const paths = (await git(this.top, ['ls-files', '-z'])).toString().split('\0');
    return new Set(paths.map((path) => join(this.top, path)));
  }

  async commit(): Promise<string | undefined> {
    return (await git(this.top, ['rev-parse', '--verify', '--quiet', 'HEAD'])).toString().trim() || undefined;
  }

  /** What `git apply` needs to get from the commit to this code, with the source that git has yet to be told of. */
  async changes(code: readonly string[]): Promise<Buffer> {
    const tracked = await this.tracked();
    const unknown = code
      .filter((path) => isSource(path) && isWithin(path, this.top) && !tracked.has(path))
      .map((path) => relative(this.top, path));
    const ignored = await git(this.top, ['check-ignore', '-z', '--stdin'], unknown.join('\0'));
    const isIgnored = new Set(ignored.toString().split('\0'));
    const added = unknown.filter((path) => !isIgnored.has(path)).slice(0, mostUntracked);
    const commands = [['HEAD', '--'], ...added.map((path) => ['--no-index', '--', '/dev/null', path])];
    return Buffer.concat(await pMap(commands, (args) => git(this.top, [...diff, ...args]), { concurrency: 4 }));
  }
}

/** `git apply` would refuse the whole of a diff in which a file's changes are only named. */
export function withoutBinaryFiles(diff: Buffer): Buffer {
  const entries = diff.toString('latin1').split(/^(?=diff --git )/m);
  return Buffer.from(entries.filter((entry) => !/^Binary files .* differ$/m.test(entry)).join(''), 'latin1');
}
