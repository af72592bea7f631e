import { picked } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { named, sentence, words } from '../../report/document.js';
import { rulesWords } from '../../report/override-words.js';
import { terminalText } from '../../report/terminal.js';
import { USUAL_PLAYERS } from '../../run/planning.js';
import { loadRules } from '../../run/variants.js';
import { defineCommand } from '../command.js';
import { catalogue, entryOf, isVariantName, variantCatalogue } from './catalogue.js';
import { listingBlock, listingOf, strategiesBlock } from './listing.js';

/** Shorter than a run's limit: one stuck file should not hold up the whole list for long. */
const LOAD_SECONDS = 5;

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Show the strategies, their parameters, the variants and options',
  operands: '[NAME...]',
  options: picked(OPTIONS, 'json'),
  examples: [
    ['go-boom list', 'See what there is to play'],
    ['go-boom list card-counter', 'See all the parameters of one strategy'],
    ['go-boom list turned-up', 'See what a variant comes to'],
  ],
  async run({ operands, session }) {
    session.useWorkers({ moveTimeout: LOAD_SECONDS });
    if (operands.length === 1 && isVariantName(operands[0])) {
      const rules = await loadRules(operands[0], USUAL_PLAYERS, session);
      const text = sentence(words`${named(operands[0])}, ${USUAL_PLAYERS} players: ${rulesWords(rules)}`);
      return { json: { rules }, text: () => terminalText(text) };
    }
    if (operands.length > 0) {
      const strategies = (await session.load(operands)).map(entryOf);
      return { json: { strategies }, text: () => terminalText(strategiesBlock(strategies)) };
    }
    const listing = listingOf(await catalogue(session.loading()), await variantCatalogue(session));
    return { json: listing, text: () => terminalText(listingBlock(listing)) };
  },
});
