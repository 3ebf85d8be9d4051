import type { Tinypool } from 'tinypool';

type Tasks = Record<string, (question: never) => unknown>;
type Ask<T extends Tasks> = <Name extends keyof T & string>(
  name: Name,
  question: Parameters<T[Name]>[0],
) => Promise<ReturnType<T[Name]>>;

/** Runs a module's functions beside the worker's own thread, which has heartbeats to send and jobs to watch. */
export function inThread<T extends Tasks>(module: URL): Ask<T> {
  let pool: Promise<Tinypool> | undefined;
  return async (name, question) => {
    pool ??= import('tinypool').then(
      ({ Tinypool }) => new Tinypool({ filename: module.href, minThreads: 1, maxThreads: 1 }),
    );
    return (await pool).run(question, { name }) as Promise<never>;
  };
}
