import { type Command, EXIT } from '../command.js';
import { specFlags, specOf } from '../flags.js';
import { notify } from '../notify.js';

export const adviseCommand: Command = {
  name: 'advise',
  operands: '',
  operandCount: [0, 0],
  summary: 'Say which card to play, and what each other one costs',
  flags: {
    hand: { kind: 'text', description: 'Your cards, such as "KH 4H 9S 2C". You are seat 0.' },
    trick: { kind: 'text', description: 'The cards of this trick, from the lead; - is a pass. Default: you lead.' },
    others: { kind: 'text', description: 'How many cards each other player now holds, clockwise, such as 3,5.' },
    played: { kind: 'text', description: 'The cards of earlier tricks, in any order.' },
    lacks: { kind: 'list', description: 'A suit that a seat is known not to hold, such as 1:H; may be repeated.' },
    totals: { kind: 'text', description: "The game's totals, yours first, such as 92,40,10. Default: all 0." },
    variant: { kind: 'text', description: 'The rules. Default: standard.' },
    judge: { kind: 'text', description: 'The strategy that picks the card. Default: champion.' },
    seed: { kind: 'text', description: 'Any text. Default: advise.' },
    ...specFlags('move-timeout', 'json'),
  },
  examples: [
    ['go-boom advise --hand KH,4H,9S,2C --trick QH --others 3,5', 'Ask what to play on the queen of hearts'],
    ['go-boom advise --hand 10h,3c,as --others 2 --lacks 1:C --totals 92,40', 'Ask what to lead, late in a game'],
  ],
  async run({ flags }) {
    const [{ parsePosition }, { advise }, { formatAdvice }, { DEFAULT_MOVE_TIMEOUT, readMoveTimeout }] =
      await Promise.all([
        import('../../commands/advise/position.js'),
        import('../../commands/advise/advise.js'),
        import('../../commands/advise/terminal.js'),
        import('../../run/settings.js'),
      ]);
    const { judge = 'champion', seed = 'advise' } = flags as Record<string, string | undefined>;
    const position = parsePosition(flags);
    const moveTimeout = readMoveTimeout(specOf(flags)) ?? DEFAULT_MOVE_TIMEOUT;
    const advice = await advise(position, { judge, seed, moveTimeout, notify });
    process.stdout.write(flags.json ? `${JSON.stringify(advice)}\n` : formatAdvice(position, advice));
    return EXIT.done;
  },
};
