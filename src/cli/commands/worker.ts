import { type Command, EXIT } from '../command.js';
import { specFlags, specOf } from '../flags.js';
import { notify } from '../notify.js';

export const workerCommand: Command = {
  name: 'worker',
  operands: '',
  operandCount: [0, 0],
  summary: 'Play the games of runs that were started with --redis',
  flags: {
    redis: { kind: 'text', valueOptional: true, description: "The Redis server's URL. Default: GO_BOOM_REDIS_URL." },
    ...specFlags('workers'),
    'accept-code': {
      kind: 'boolean',
      description: 'Also run plugins that runs send. Whoever can write to the Redis can then run anything here.',
    },
  },
  examples: [
    ['go-boom worker --redis redis://10.0.0.5:6379', "Lend this machine's cores to runs"],
    ['go-boom worker --workers 4 --accept-code', 'On four threads, with the URL from GO_BOOM_REDIS_URL'],
  ],
  async run({ flags }) {
    const { readExecution } = await import('../../run/settings.js');
    const { RedisAddress } = await import('../../options/redis-address.js');
    const { redis = '', ...rest } = specOf(flags);
    const address = new RedisAddress(redis);
    const threads = readExecution(rest).workers;
    const { interruption } = await import('../interrupt.js');
    const signal = interruption();
    const { serve } = await import('../../remote/worker/serve.js');
    const acceptsCode = flags['accept-code'] === true;
    await serve({ address, threads, acceptsCode, signal, notify });
    return EXIT.interrupted;
  },
};
