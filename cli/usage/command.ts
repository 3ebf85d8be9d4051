import { readFileSync } from 'node:fs';
import { Command, Option } from '@commander-js/extra-typings';
import { readPort } from '../../workers/service/ports.js';
import type { JsonOption } from '../output.js';

const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

export const program = new Command('longhaul')
  .description('Machine-learning experiments as durable Temporal workflows.')
  .version(version, '--version', 'print the version')
  .option('--json', 'print one JSON value on standard output, and nothing else there')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help for usage and examples.')
  .exitOverride();

export const globals = (): JsonOption => program.opts();

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const portOption = (text: string): number => readPort(text, '--port');

export function goalOption(): Option<'--goal <goal>', undefined, undefined, undefined, false, 'minimize' | 'maximize'> {
  return new Option('--goal <goal>', "where that metric's name does not tell").choices([
    'minimize',
    'maximize',
  ] as const);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  longhaul ${line}`).join('\n')}`;
}

/** Declares a command. Its action imports its code only when it runs, so that `status` never waits for Temporal's client. */
export function command<Usage extends string>(
  usage: Usage,
  description: string,
  ...lines: string[]
): ReturnType<typeof program.command<Usage>> {
  const added = program.command(usage);
  added.description(description).addHelpText('after', examples(...lines));
  return added;
}
