import { type Command, EXIT } from '../command.js';
import { specFlags } from '../flags.js';
import { notify } from '../notify.js';

export const playCommand: Command = {
  name: 'play',
  operands: '[STRATEGY...]',
  operandCount: [0, Infinity],
  summary: 'Play against strategies yourself, in a browser',
  flags: {
    players: {
      kind: 'text',
      description: 'Seats, yours included. Default: one for you and one for each strategy; with none listed, 4.',
    },
    variant: { kind: 'text', description: 'The rules: NAME[+NAME], then optional :OPTION=VALUE,...' },
    seed: { kind: 'text', description: 'Any text. The same seed deals the same cards. Default: a new one.' },
    judge: { kind: 'text', description: 'The strategy that gives hints and reviews your moves. Default: champion.' },
    port: { kind: 'text', description: 'The port on 127.0.0.1. Default: a free one.' },
    'no-open': { kind: 'boolean', description: 'Only print the address; do not open a browser.' },
    ...specFlags('move-timeout'),
  },
  examples: [
    ['go-boom play', 'Sit down against three champions'],
    ['go-boom play my-bot --variant single-round', 'Play one deal against your own strategy'],
  ],
  async run({ operands, flags }) {
    const { playInBrowser } = await import('../../commands/play/play.js');
    const { interruption } = await import('../interrupt.js');
    await playInBrowser(
      { ...flags, strategies: operands },
      {
        notify,
        onServing(address) {
          const signal = interruption();
          process.stdout.write(`${address}\n`);
          if (!flags['no-open']) openBrowser(address).catch(() => notify('Open that address in a browser.'));
          return signal;
        },
      },
    );
    return EXIT.interrupted;
  },
};

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  await open(address);
}
