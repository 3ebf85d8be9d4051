import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import { execa } from 'execa';
import { wrapperRules } from '../activities/jobs/wrapper-rules.js';

const applets = mkdtempSync(join(tmpdir(), 'longhaul-test-'));
beforeAll(() => execa(process.env.LAB_BUSYBOX, ['--install', '-s', applets]));
afterAll(() => rmSync(applets, { recursive: true }));

wrapperRules(applets);
