import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A match between models whose files hold their strength: the stronger wins every game, and equals draw.
 * A file that says "crash" fails the match. It is for `Ledger.command`'s `work`, and reads what `zooSpec` puts in `env`.
 */
export const strongerWins = `
  a=$(cat "$FIRST") && b=$(cat "$SECOND") && [ "$a" != crash ] && [ "$b" != crash ] || exit 3
  if [ "$a" -gt "$b" ]; then r=1; elif [ "$a" -lt "$b" ]; then r=0; else r=0.5; fi
  i=0; while [ $i -lt "$GAMES" ]; do echo "{\\"result\\": $r}" >>"$LONGHAUL_OUT/games.jsonl"; i=$((i + 1)); done
`;

/** A zoo of `models/*.txt` whose matches appear in the ledger as `FIRST,SECOND`. */
export function zooSpec(ledger, { games = 2, gated = false, work = strongerWins, match = {}, ...keys } = {}) {
  return {
    kind: 'zoo',
    models: 'models/*.txt',
    settle: 0,
    concurrency: 4,
    match: {
      command: ledger.command('${first_name},${second_name}', { work, gated }),
      env: { FIRST: '${first}', SECOND: '${second}', GAMES: '${games}' },
      games,
      ...match,
    },
    ...keys,
  };
}

/** An eval of `models/*.txt` that reports each file's content as `score`, and appears in the ledger by the model's name. */
export function evalSpec(ledger, { gated = false, ...keys } = {}) {
  const work = 'score=$(cat "$MODEL") && [ "$score" != crash ] && echo "score=$score"';
  return {
    kind: 'eval',
    models: 'models/*.txt',
    settle: 0,
    concurrency: 2,
    command: ledger.command('${model_name}', { work, gated }),
    env: { MODEL: '${model}' },
    ...keys,
  };
}

/** Files for `lab.project`, named m1, m2 and so on. */
export function modelFiles(...contents) {
  return Object.fromEntries(contents.map((content, index) => [`models/m${index + 1}.txt`, `${content}\n`]));
}

/** Whether every pair of models has had each side equally often, by the ledger's ids. */
export function sidesAreEven(ids) {
  const swapped = ids.map((id) => id.split(',').reverse().join(','));
  return ids.toSorted().join() === swapped.toSorted().join();
}

/** A `notify` command that appends its message to the file `notices` beside the spec. */
export const notifyToFile = ['sh', '-c', 'echo "$0" >>notices', '${message}'];

/** Adds or replaces a model in one step, so that no look finds it half-written. */
export function putModel(project, name, content) {
  project.write('draft', `${content}\n`);
  renameSync(join(project.dir, 'draft'), join(project.dir, 'models', `${name}.txt`));
}

/** The lines so far of a file beside the spec. */
export function linesOf({ dir }, file) {
  return existsSync(join(dir, file)) ? readFileSync(join(dir, file), 'utf8').split('\n').slice(0, -1) : [];
}
