// Preloaded into the CLI, the supervisor and the worker. Each dies on both sides of a durable write, the first time.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

/** Writes that differ only in a number, a digest, a step or a file of the hook are one point. So are those of different jobs and runs, unless asked. */
function pointOf(path) {
  const place = process.env.CHAOS_EACH_JOB
    ? path
    : path.replace(
        /.*\/runs\/[^/]+\/(steps\/[^/]+\/(?!run\.json))?(jobs\/.*\/)?|(?<=home\/(runs|environments)\/)[^.]+/,
        '',
      );
  return place.replace(
    /(?<=live\/)[^.]+|(?<=^steps\/|runs\/\.)\w+(?=[./])|(?<=^python\/).+|(?<=[-/])\d+(?=[./])/g,
    'N',
  );
}

function crashOnce(moment, path) {
  const point = `${moment} ${pointOf(path)}`;
  try {
    fs.writeFileSync(join(process.env.CRASH_POINTS, createHash('sha1').update(point).digest('hex')), point, {
      flag: 'wx',
    });
  } catch {
    return;
  }
  process.kill(process.pid, 'SIGKILL');
}

const { linkSync } = fs;
fs.linkSync = (draft, path) => {
  crashOnce('before', path);
  linkSync(draft, path);
  crashOnce('after', path);
};
syncBuiltinESMExports();
