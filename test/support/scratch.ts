import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from '@jest/globals';

/** Returns a maker of empty folders, which are all removed after the enclosing file. */
export function useScratch() {
  const root = mkdtempSync(join(tmpdir(), 'longhaul-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'scratch-'));
}
