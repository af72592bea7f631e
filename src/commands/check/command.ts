import { anyText, picked } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { InputError } from '../../support/errors.js';
import { defineCommand, EXIT } from '../command.js';
import { checkStrategies } from './check.js';
import { type Checklist, formatChecklist, formatSummary } from './checklist.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: "Look for a strategy's faults, and for play that does not repeat",
  operands: 'STRATEGY...',
  options: {
    variants: {
      ...OPTIONS.variants,
      description: 'Play only this variant; may be repeated. Default: a mix of all options.',
    },
    players: {
      ...OPTIONS.players,
      description: 'Play only with this many, such as 3 or 2-7. Default: a mix from 2 to 12.',
    },
    games: { ...OPTIONS.games, description: 'Games in all, each played three times. Default: a few seconds of them.' },
    seed: anyText('Any text. Default: check.'),
    ...picked(OPTIONS, 'moveTimeout', 'labelBy', 'json'),
  },
  examples: [
    ['go-boom check my-bot', 'Look for mistakes in a strategy'],
    ['go-boom check my-bot --variant double-deck --games 5k', 'Look harder at one variant'],
  ],
  async run({ operands, options, spec, session, print }) {
    const strategies: Checklist[] = [];
    for await (const checklist of checkStrategies({ ...spec, strategies: operands }, session)) {
      if (!options.json) await print(`${strategies.length > 0 ? '\n' : ''}${formatChecklist(checklist)}`);
      strategies.push(checklist);
    }
    const passed = strategies.every((checklist) => checklist.passed);
    const unloaded = strategies.find(({ checks: [loads] }) => loads.status === 'fail');
    return {
      json: { passed, strategies },
      text: () => (strategies.length > 1 ? `\n${formatSummary(strategies)}` : ''),
      status: passed ? EXIT.done : EXIT.fault,
      afterwards: unloaded && new InputError(`${unloaded.strategy} did not load. ${unloaded.checks[0].detail}`),
    };
  },
});
