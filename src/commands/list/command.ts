import { picked } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { defineCommand } from '../command.js';
import { catalogue } from './catalogue.js';
import { formatListing, listingOf } from './listing.js';

/** Shorter than a run's limit: one stuck file should not hold up the whole list for long. */
const LOAD_SECONDS = 5;

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Show the strategies, their parameters, the variants and options',
  operands: '',
  options: picked(OPTIONS, 'json'),
  examples: [['go-boom list', 'See what there is to play']],
  async run({ session }) {
    session.useWorkers({ moveTimeout: LOAD_SECONDS });
    const listing = listingOf(await catalogue(session.loading()));
    return { json: listing, text: () => formatListing(listing) };
  },
});
