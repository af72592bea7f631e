import { toggle } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { availableCores } from '../../support/machine.js';
import { defineCommand, EXIT } from '../command.js';

export default defineCommand({
  group: 'Manage runs',
  summary: 'Play the games of runs that were started with --redis',
  operands: '',
  options: {
    redis: { ...OPTIONS.redis, description: "The Redis server's URL. Default: GO_BOOM_REDIS_URL.", default: '' },
    workers: OPTIONS.workers,
    acceptCode: toggle('Also run plugins that runs send. Whoever can write to the Redis can then run anything here.'),
  },
  examples: [
    ['go-boom worker --redis redis://10.0.0.5:6379', "Lend this machine's cores to runs"],
    ['go-boom worker --workers 4 --accept-code', 'On four threads, with the URL from GO_BOOM_REDIS_URL'],
  ],
  async run({ options: { redis, workers, acceptCode }, session: { signal, notify } }) {
    // BullMQ is slow to load, and `--help` loads this file.
    const { serve } = await import('../../remote/worker/serve.js');
    await serve({ address: redis, threads: workers ?? availableCores(), acceptsCode: acceptCode, signal, notify });
    return { text: () => '', status: EXIT.interrupted };
  },
});
