import type { Replayed } from '../../commands/replay/replay.js';
import { InputError } from '../../support/errors.js';
import { type Command, EXIT } from '../command.js';
import { notify } from '../notify.js';

export const replayCommand: Command = {
  name: 'replay',
  operands: 'RUN_DIR',
  operandCount: [1, 1],
  summary: 'Play games of a stored run again, trick by trick',
  flags: {
    game: { kind: 'text', description: 'The number of a game, from 0, or a range such as 0-999.' },
    'lost-by': {
      kind: 'text',
      description: 'The first game that this strategy lost; with --game, each in that range.',
    },
    'won-by': { kind: 'text', description: 'The same for games that it won.' },
    round: {
      kind: 'text',
      description: 'Only this round, from 0, of the account or the decisions; --html opens at it.',
    },
    variant: { kind: 'text', description: 'Picks the cell, if the run has several variants.' },
    players: { kind: 'text', description: 'Picks the cell, if the run has several numbers of players.' },
    judge: {
      kind: 'text',
      description: 'A strategy, such as champion, against whose cards each decision is measured.',
    },
    html: { kind: 'text', description: 'Write the games to this file, to be stepped through on a table in a browser.' },
    decisions: { kind: 'boolean', description: 'Print one line of JSON for each decision, with what the seat knew.' },
    json: { kind: 'boolean', description: 'Print one line of JSON for each game.' },
  },
  examples: [
    ['go-boom replay results/first --game 17', 'Read one game, with every hand'],
    ['go-boom replay results/first --game 17 --html game.html', 'See it as cards on a table'],
    ['go-boom replay results/first --game 0-999 --json', 'Get the records of many games'],
    ['go-boom replay results/first --lost-by mine --judge champion', 'Read a lost game, with its costly cards marked'],
    ['go-boom replay results/first --game 0-999 --decisions', 'Get a data set of decisions'],
  ],
  async run({ operands: [folder], flags }) {
    const [{ select }, { replayGames }, { recordJson }, { recordAccount }] = await Promise.all([
      import('../../commands/replay/selection.js'),
      import('../../commands/replay/replay.js'),
      import('../../commands/replay/record.js'),
      import('../../commands/replay/account.js'),
    ]);
    const typed = flags as Record<string, string | undefined>;
    if (flags.json && !flags.decisions && typed.round !== undefined) {
      throw new InputError('--json prints whole games. Leave out --round.');
    }
    const selection = select(folder, typed);
    const isData = flags.json === true || flags.decisions === true;
    const print = takeStandardOutput(isData);
    const games = replayGames(selection, { judge: typed.judge, notify, output: isData ? 'stderr' : 'stdout' });
    if (typed.html !== undefined) {
      if (isData) throw new InputError('--html writes a file in place of printing. Leave out --json and --decisions.');
      const { writeTableFile } = await import('../../commands/replay/table-file.js');
      await writeTableFile(typed.html, selection, games, notify);
      return EXIT.done;
    }

    function textsOf(replayed: Replayed, isFirst: boolean): string[] | AsyncIterable<string> {
      const { record, ending = null, decisionLines } = replayed;
      if (!record) return [];
      if (!isData) return [(isFirst ? '' : '\n') + recordAccount(record, ending, selection.round)];
      if (!decisionLines) return [];
      return flags.decisions ? decisionLines : [`${recordJson(record)}\n`];
    }

    let shown = 0;
    for await (const replayed of games) {
      for await (const text of textsOf(replayed, shown++ === 0)) if (!(await print(text))) return EXIT.done;
      if (replayed.error) throw replayed.error;
    }
    return EXIT.done;
  },
};

/** Gives the function that prints, and says whether anyone still reads. If `alone`, what plugins print under a debugger goes to standard error. */
function takeStandardOutput(alone: boolean): (text: string) => Promise<boolean> {
  const write = process.stdout.write.bind(process.stdout);
  if (alone) process.stdout.write = process.stderr.write.bind(process.stderr);
  return (text) => new Promise((resolve) => write(text, (error) => resolve(!error)));
}
