import { isIP } from 'node:net';
import { isRedisVersionLowerThan, RedisConnection } from 'bullmq';
import { Redis } from 'ioredis';
import type { RedisAddress } from '../options/redis-address.js';
import { InputError, RunError } from '../support/errors.js';
import { unlessAborted } from '../support/stopping.js';
import { SILENCE_MS } from './protocol.js';

const CONNECT_SECONDS = 5;

/** A connection that never mends itself. What was under way when it broke cannot be known, so a new session begins. */
export async function connect(address: RedisAddress, signal?: AbortSignal): Promise<Redis> {
  const { host, port, database, secure } = address;
  const redis = new Redis({
    host,
    port,
    db: database,
    ...address.login(),
    tls: secure ? { servername: isIP(host) ? undefined : host } : undefined,
    lazyConnect: true,
    retryStrategy: () => null,
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 0,
  });
  const ready = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`no answer within ${CONNECT_SECONDS} s`)), CONNECT_SECONDS * 1000).unref();
    redis.on('error', reject);
    redis
      .connect()
      .then(() => refuseUnfit(redis, address))
      .then(resolve, reject);
  });
  try {
    await unlessAborted(ready, signal);
    return redis;
  } catch (error) {
    redis.disconnect();
    signal?.throwIfAborted();
    throw error instanceof InputError ? error : explained(error, address);
  }
}

async function refuseUnfit(redis: Redis, { shown }: RedisAddress): Promise<void> {
  await redis.ping();
  // A user may lack the right to ask.
  const info = await redis.info('server').catch(() => '');
  const [, mode] = /_mode:(cluster|sentinel)/.exec(info) ?? [];
  if (mode) throw new InputError(`Redis at ${shown} runs in ${mode} mode. Use a single, plain Redis server instead.`);
  const [, version] = /redis_version:(\S+)/.exec(info) ?? [];
  const needed = RedisConnection.minimumVersion;
  if (version && isRedisVersionLowerThan(version, needed, 'redis'))
    throw new InputError(`Redis at ${shown} has version ${version}. Use ${needed} or later.`);
}

/** An error of the connection or the server, as part of a sentence. */
export function reasonOf(error: unknown, address: RedisAddress): string {
  const { message, code } = Object(error) as NodeJS.ErrnoException;
  // A host with several addresses fails with an AggregateError, which has only a code.
  const [line] = address.withoutPassword(message || code || String(error)).split('\n');
  return line.replace(/\.\s*$/, '').slice(0, 300);
}

function explained(error: unknown, address: RedisAddress): Error {
  const { message = '', code = '' } = Object(error) as NodeJS.ErrnoException;
  const server = `Redis at ${address.shown}`;
  if (/WRONGPASS|NOAUTH|invalid password/.test(message)) {
    return address.login().password
      ? new InputError(`${server} refused the user or password. Check them in the URL.`)
      : new InputError(`${server} needs a password. Put it in the URL: ${address.shown.replace('//', '//:PASSWORD@')}`);
  }
  const fix = /SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/.test(code)
    ? 'To trust its certificate, name the file in NODE_EXTRA_CA_CERTS.'
    : `Check the URL, that the server runs, and that it ${address.secure ? 'speaks TLS' : 'does not need rediss://'}.`;
  return new RunError(`Cannot reach ${server} (${reasonOf(error, address)}). ${fix}`);
}
