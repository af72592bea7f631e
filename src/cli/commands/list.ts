import { type Command, EXIT } from '../command.js';
import { notify } from '../notify.js';

/** Shorter than a run's limit: one stuck file should not hold up the whole list for long. */
const LOAD_SECONDS = 5;

export const listCommand: Command = {
  name: 'list',
  operands: '',
  operandCount: [0, 0],
  summary: 'Show the strategies, their parameters, the variants and options',
  flags: { json: { kind: 'boolean', description: 'Print one JSON object instead of text.' } },
  examples: [['go-boom list', 'See what there is to play']],
  async run({ flags }) {
    const { catalogue } = await import('../../commands/list/catalogue.js');
    const { formatListing, listingOf } = await import('../../commands/list/listing.js');
    const { loadOptions } = await import('../../workers/describe-job.js');
    const listing = listingOf(await catalogue(loadOptions(LOAD_SECONDS, notify)));
    process.stdout.write(flags.json ? `${JSON.stringify(listing)}\n` : formatListing(listing));
    return EXIT.done;
  },
};
