import { type Command, EXIT } from '../command.js';
import { specFlags } from '../flags.js';

export const analyzeCommand: Command = {
  name: 'analyze',
  operands: 'RUN_DIR',
  operandCount: [1, 1],
  summary: 'Find where a strategy loses points in a stored run',
  flags: {
    strategy: { kind: 'text', description: 'The label of the strategy whose decisions are judged.' },
    judge: { kind: 'text', description: 'The strategy whose cards they are measured against. Default: champion.' },
    games: { kind: 'text', description: "How many of its games, from the run's first deals. Default: 200." },
    mistakes: { kind: 'text', description: 'How many of the worst decisions the files list. Default: 10.' },
    variant: { kind: 'text', description: 'Picks the cell, if the run has several variants.' },
    players: { kind: 'text', description: 'Picks the cell, if the run has several numbers of players.' },
    out: { kind: 'text', description: 'The folder for the CSV files and the report. Default: a new one in results/.' },
    ...specFlags('workers', 'json'),
    'move-timeout': { kind: 'text', description: "The seconds that one decision may take. Default: the run's." },
  },
  examples: [
    ['go-boom analyze results/first --strategy mine', 'Find where a strategy loses points'],
    [
      'go-boom analyze results/first --strategy mine --judge card-counter --games 2k',
      'More games, with a quicker judge',
    ],
  ],
  async run({ operands: [folder], flags }) {
    const [{ analyze }, { formatAnalysis }, { watched }] = await Promise.all([
      import('../../commands/analyze/analyze.js'),
      import('../../commands/analyze/terminal.js'),
      import('../show-run.js'),
    ]);
    const findings = await watched(
      (listeners) => analyze(folder, flags, listeners),
      'Interrupted. Nothing was written.',
    );
    if (!findings) return EXIT.interrupted;
    process.stdout.write(flags.json ? `${JSON.stringify(findings.analysis)}\n` : formatAnalysis(findings));
    return EXIT.done;
  },
};
