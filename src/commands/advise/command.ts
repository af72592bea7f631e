import { findLayout, forgottenIn } from '../../engine/position.js';
import { anyText, picked } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { terminalText } from '../../report/terminal.js';
import { loadRules } from '../../run/variants.js';
import { errorOfFault } from '../../workers/strategy-error.js';
import { defineCommand } from '../command.js';
import { adviceBlock, adviceOf } from './advice.js';
import adviceJob from './advice-job.js';
import { handSizesOf, POSITION_OPTIONS, parsePosition } from './position.js';

export default defineCommand({
  group: 'Play yourself',
  summary: 'Say which card to play, and what each other one costs',
  operands: '',
  options: {
    ...POSITION_OPTIONS,
    judge: { ...anyText('A strategy whose card is named beside the best.'), default: 'champion' },
    seed: { ...anyText('Any text.'), default: 'advise' },
    ...picked(OPTIONS, 'moveTimeout', 'json'),
  },
  examples: [
    ['go-boom advise --hand KH,4H,9S,2C --trick QH --others 3,5', 'Ask what to play on the queen of hearts'],
    [
      'go-boom advise --hand 10h,3c,as --others 2 --stock 9 --lacks 1:C,A --totals 92,40',
      'Ask what to lead, late in a game',
    ],
  ],
  async run({ options, session }) {
    session.useWorkers(options);
    const position = parsePosition(options, await loadRules(options.variant, handSizesOf(options).length, session));
    const layout = findLayout(position);
    const judge = await session.loadJudge(options.judge);
    const outcome = await session.attempt(adviceJob, { judge, position, layout, seed: options.seed });
    if ('fault' in outcome) {
      // The position is the user's own, and belongs to no game.
      throw errorOfFault(
        { strategies: [], fields: [], judge, variant: '', players: 0 },
        { ...outcome.fault, strategy: 0, position: undefined },
      );
    }
    const advice = adviceOf(judge.label, position.stockSize, outcome);
    return {
      json: advice,
      text: () => terminalText(adviceBlock(position, options.stock === null && forgottenIn(position) > 0, advice)),
    };
  },
});
