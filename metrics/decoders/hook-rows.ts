import { z } from 'zod';
import { rowOf, type Entry, type Row } from '../row.js';

/** What the Python hook writes under `_longhaul`, beside the numbers of a call. */
const callSchema = z.object({
  source: z.enum(['wandb', 'trainer', 'mlflow', 'tensorboard']).optional(),
  run: z.string().optional(),
  folder: z.string().optional(),
  side: z.boolean().optional(),
  summary: z.boolean().optional(),
  step: z.number().optional(),
  merges: z.boolean().optional(),
  exit_code: z.number().optional(),
  preempting: z.boolean().optional(),
  settings: z.record(z.string(), z.number()).optional(),
});

export function hookRow(numbers: Entry[], written: unknown): Row {
  const call = callSchema.safeParse(written).data;
  if (call === undefined) return { entries: [] };
  const { source: kind, run, folder, side, summary, step, merges, exit_code, preempting, settings } = call;
  if (kind === undefined) return { entries: [], notes: { exitCode: exit_code, isPreempting: preempting, settings } };
  const source = { kind, run, folder, isSide: side, isSummary: summary };
  return rowOf(numbers, [], { source, step, mergesSteps: merges });
}
