import { Redis } from 'ioredis';
import { messageOf } from '../../graph-runtime/errors.ts';

const CONNECT_MS = 3000;
const RETRY_MS = 500;

/** The address without its password, for messages. */
export const publicAddress = (url: string): string => url.replace(/\/\/[^/]*@/, '//');

/** Fails quickly when the server cannot be reached. Once connected, it reconnects by itself. */
export async function connectToFarm(url: string): Promise<Redis> {
  if (!/^(rediss?|valkeys?):\/\/./.test(url) || !URL.canParse(url)) {
    throw new Error(`A farm's address looks like redis://host:6379, unlike "${publicAddress(url)}".`);
  }
  let connected = false;
  const connection = new Redis(url.replace(/^valkey/, 'redis'), {
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    // BullMQ's blocking calls need this.
    maxRetriesPerRequest: null,
    retryStrategy: () => (connected ? RETRY_MS : null),
  });
  let cause: unknown;
  connection.on('error', (error) => {
    cause ??= error;
  });
  const giveUp = setTimeout(() => {
    cause ??= 'it does not answer';
    connection.disconnect();
  }, CONNECT_MS);
  try {
    await connection.connect();
    await connection.ping();
    connected = true;
    return connection;
  } catch (error) {
    connection.disconnect();
    const reason = messageOf(cause ?? error) || 'the connection was refused';
    throw new Error(`Cannot reach the farm at ${publicAddress(url)} (${reason}). Is Valkey or Redis running there?`);
  } finally {
    clearTimeout(giveUp);
  }
}
