/** A fault that the user can mend. Its message names the cause and the remedy, and is shown without a stack trace. */
export class UserError extends Error {
  override name = 'UserError';
  readonly exitCode: number = 2;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
