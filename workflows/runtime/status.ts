import { defineQuery } from '@temporalio/workflow';
import type { RunState } from '../../domain/lifecycle.js';
import type { Kind } from '../../domain/spec/index.js';

export interface RunStatus {
  name: string;
  kind: Kind;
  dir?: string;
  state: RunState;
  reason?: string;
  /** Why the last signal that could not be obeyed was not. */
  refusal?: string;
}

export const statusQuery = defineQuery<RunStatus>('status');
