import { Client, Connection } from '@temporalio/client';
import { unreachable, type Target } from './connection.js';

/** Runs `use` with a client, and closes it after. */
export async function withClient<T>(target: Target, use: (client: Client) => Promise<T>): Promise<T> {
  const connection = await Connection.connect({ ...target.options, connectTimeout: '10s' }).catch((error: unknown) => {
    throw unreachable(target, error);
  });
  try {
    return await use(new Client({ connection, namespace: target.namespace }));
  } finally {
    await connection.close();
  }
}
