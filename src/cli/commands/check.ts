import type { Checklist } from '../../commands/check/checklist.js';
import { InputError } from '../../support/errors.js';
import { type Command, EXIT } from '../command.js';
import { specFlags, specOf } from '../flags.js';
import { notify } from '../notify.js';

export const checkCommand: Command = {
  name: 'check',
  operands: 'STRATEGY...',
  operandCount: [1, Infinity],
  summary: "Look for a strategy's faults, and for play that does not repeat",
  flags: {
    variant: { kind: 'list', description: 'Play only this variant; may be repeated. Default: a mix of all options.' },
    players: { kind: 'list', description: 'Play only with this many, such as 3 or 2-7. Default: a mix from 2 to 12.' },
    games: { kind: 'text', description: 'Games in all, each played three times. Default: a few seconds of them.' },
    seed: { kind: 'text', description: 'Any text. Default: check.' },
    ...specFlags('move-timeout', 'label-by', 'json'),
  },
  examples: [
    ['go-boom check my-bot', 'Look for mistakes in a strategy'],
    ['go-boom check my-bot --variant double-deck --games 5k', 'Look harder at one variant'],
  ],
  async run({ operands, flags }) {
    const { checkStrategies } = await import('../../commands/check/check.js');
    const { formatChecklist, formatSummary } = await import('../../commands/check/checklist.js');
    const strategies: Checklist[] = [];
    await checkStrategies(
      { ...specOf(flags), strategies: operands },
      {
        directory: process.cwd(),
        notify,
        report(checklist) {
          if (!flags.json) process.stdout.write(`${strategies.length > 0 ? '\n' : ''}${formatChecklist(checklist)}`);
          strategies.push(checklist);
        },
      },
    );
    const passed = strategies.every((checklist) => checklist.passed);
    if (flags.json) process.stdout.write(`${JSON.stringify({ passed, strategies })}\n`);
    else if (strategies.length > 1) process.stdout.write(`\n${formatSummary(strategies)}`);
    const unloaded = strategies.find(({ checks: [loads] }) => loads.status === 'fail');
    if (unloaded) throw new InputError(`${unloaded.strategy} did not load. ${unloaded.checks[0].detail}`);
    return passed ? EXIT.done : EXIT.fault;
  },
};
