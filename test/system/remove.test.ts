import { chmodSync, chownSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeTrees } from '../../store/remove.js';

const nobody = 65_534;

test("a user's closed folders are removed, and root's are named and left", () => {
  const dir = mkdtempSync(join(tmpdir(), 'remove-'));
  for (const [name, owner, mode] of [
    ['closed', nobody, 0o000],
    ['read-only', nobody, 0o555],
    ['roots', 0, 0o755],
  ]) {
    mkdirSync(join(dir, name));
    writeFileSync(join(dir, name, 'file'), 'abc');
    chownSync(join(dir, name), owner, owner);
    chmodSync(join(dir, name), mode);
  }
  chownSync(dir, nobody, nobody);
  process.seteuid(nobody);
  try {
    expect(removeTrees([dir], { dryRun: true })).toEqual({ files: 2, bytes: 6, left: [join(dir, 'closed')] });
    expect(removeTrees([dir])).toEqual({ files: 2, bytes: 6, left: [join(dir, 'roots/file')] });
    expect(readdirSync(dir)).toEqual(['roots']);
  } finally {
    process.seteuid(0);
    rmSync(dir, { recursive: true });
  }
});
