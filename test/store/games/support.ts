import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach } from '@jest/globals';

export interface Scratch {
  path(name?: string): string;
  /** Returns the file's path. */
  write(name: string, content: string | Buffer): string;
}

/** A folder that is empty at the start of each test. */
export function useScratch(): Scratch {
  let folder: string;
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'longhaul-games-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  const path = (name = ''): string => join(folder, name);
  return {
    path,
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
  };
}

export function pgn(white: string, black: string, result = '1-0', moves = '1. e4 e5'): string {
  return `[White "${white}"]\n[Black "${black}"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
}
