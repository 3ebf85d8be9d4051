import { Client, Connection } from '@temporalio/client';
import { unreachable, type Target } from './connection.js';

/** Runs `use` with a client, and closes it after. */
export async function withClient<T>(
  target: Target,
  use: (client: Client) => Promise<T>,
  connectMs = 10_000,
): Promise<T> {
  const connection = await Connection.connect({ ...target.options, connectTimeout: connectMs }).catch(
    (error: unknown) => {
      throw unreachable(target, error);
    },
  );
  try {
    return await use(new Client({ connection, namespace: target.namespace }));
  } finally {
    await connection.close();
  }
}
