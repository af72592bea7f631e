import { InputError } from '../../support/errors.js';
import { unlessAborted } from '../../support/stopping.js';
import { defineCommand } from '../command.js';
import { recordAccount } from './account.js';
import { decisionLines, recordLine } from './json.js';
import { REPLAY_OPTIONS, Replay } from './replay.js';
import { writeTableFile } from './table-file.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: 'Play games of a stored run again, trick by trick',
  operands: 'RUN_DIR',
  options: REPLAY_OPTIONS,
  examples: [
    ['go-boom replay results/first --game 17', 'Read one game, with every hand'],
    ['go-boom replay results/first --game 17 --html game.html', 'See it as cards on a table'],
    ['go-boom replay results/first --game 0-999 --json', 'Get the records of many games'],
    ['go-boom replay results/first --lost-by mine --judge champion', 'Read a lost game, with its costly cards marked'],
    ['go-boom replay results/first --game 0-999 --decisions', 'Get a data set of decisions'],
  ],
  async run({ operands: [folder], options, session, print }) {
    const { json, decisions, round, html } = options;
    if (json && !decisions && round !== null) throw new InputError('--json prints whole games. Leave out --round.');
    if (html !== null && (json || decisions))
      throw new InputError('--html writes a file in place of printing. Leave out --json and --decisions.');
    if (!decisions && options.strategy !== null) throw new InputError('--strategy goes with --decisions.');
    if (!decisions && !json && options.workers !== null)
      throw new InputError('--workers goes with --decisions or --json.');
    const replay = new Replay(folder, options, session);
    async function* texts(): AsyncGenerator<string> {
      let gap = '';
      for await (const { record, error } of replay.games()) {
        if (record && !json && !decisions) yield gap + recordAccount(record, replay.cell.rules, round);
        if (error || !record) throw error;
        if (decisions) for await (const part of replay.withViews(record)) yield decisionLines(part, replay.cell.rules);
        else if (json) yield recordLine(record, replay.cell.rules);
        gap = '\n';
      }
    }
    if (html !== null) await writeTableFile(html, replay);
    else for await (const text of texts()) if (!(await unlessAborted(print(text), session.signal))) break;
    return undefined;
  },
});
