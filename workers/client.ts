import { Client, Connection } from '@temporalio/client';
import { unreachable, type Target } from './connection.js';
import { loopbackHost } from './service/ports.js';

/** Runs `use` with a client, and closes it after. */
export async function withClient<T>(
  target: Target,
  use: (client: Client) => Promise<T>,
  connectMs = 10_000,
): Promise<T> {
  // gRPC would send even a call to this host through `http_proxy`.
  const channelArgs = loopbackHost.test(target.address) ? { 'grpc.enable_http_proxy': 0 } : {};
  const connection = await Connection.connect({ ...target.options, channelArgs, connectTimeout: connectMs }).catch(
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
