import { keysOf, Stream } from '../../engine/random.js';
import { unpackWeights, type WeightsFile } from '../../engine/weights-file.js';
import { anyPath, itemList, picked } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { championWeights } from '../../plugins/built-ins.js';
import { planWithMoves } from '../../run/moves.js';
import type { Cell } from '../../run/plan.js';
import { planExperiment, skippedCells } from '../../run/planning.js';
import { experimentOf } from '../../run/settings.js';
import { Folder } from '../../store/folder.js';
import { newPluginFile, refuseTaken } from '../../store/plugin-file.js';
import { startTask } from '../../store/task.js';
import { InputError, systemReason } from '../../support/errors.js';
import { quoted } from '../../support/text.js';
import { readText } from '../../support/text-file.js';
import { defineCommand, shownTask } from '../command.js';
import { randomWeights, startFrom } from './optimiser.js';
import { SELF_PLAY_OPPONENTS } from './plan.js';
import { pluginPaths } from './plugin-files.js';
import { Trainer } from './trainer.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: 'Train a neural network to play, as strategies/NAME.ts',
  operands: 'NAME',
  options: {
    variants: {
      ...OPTIONS.variants,
      description: 'The rules. Given several times, it learns them all. Default: standard.',
    },
    players: {
      ...OPTIONS.players,
      description: 'Seats at the table, such as 2, or 3-6 to learn them all. Default: 4.',
    },
    games: { ...OPTIONS.games, description: 'Games to learn from, such as 20k.', default: '120k' },
    field: itemList('Learn to beat copies of this strategy. Default: learn by self-play.'),
    from: anyPath('A .weights.json file to start from, or champion. Default: random weights.'),
    ...picked(OPTIONS, 'seed', 'workers', 'out', 'moveTimeout', 'json'),
  },
  examples: [
    ['go-boom train mine --players 2 --variant reverse-scoring', 'Learn by self-play'],
    ['go-boom train hunter --field greedy-shed --games 20k', 'Find out how far a strategy can be exploited'],
  ],
  async run({ operands: [text], options, spec: { field, ...spec }, session }) {
    const named = { name: newPluginFile(text).name, directory: process.cwd() };
    for (const path of pluginPaths(named)) refuseTaken(path);
    const experiment = experimentOf({
      players: '4',
      ...spec,
      games: String(options.games),
      strategies: field ?? SELF_PLAY_OPPONENTS,
    });
    const planned = await planExperiment(experiment, session);
    const start = options.from === null ? undefined : readWeights(options.from, planned.cells);
    // In self-play its opponents only measure it.
    const run = field ? await planWithMoves(planned, session) : planned;
    if (field && run.strategies.length > 1)
      throw new InputError(`A training takes one --field, not ${run.strategies.length}.`);
    const plan = { ...named, run, isSelfPlay: !field, from: start?.checksum ?? null };
    const weights = start?.weights ?? randomWeights(new Stream().seed(keysOf(`${run.seed}/weights`).strategies, 0));
    const state = { optimiser: startFrom(weights), steps: 0, games: 0, decisions: 0, curve: [], comparison: null };
    for (const note of skippedCells(run)) session.notify(note);
    if (options.seed === null) session.notify(`Seed: ${run.seed}`);
    const out = options.out ?? Folder.freshPath('train');
    return shownTask(await startTask(out, 'training', new Trainer(out, plan, state, session), session), session);
  },
});

/** champion's network for two players is taken only if the training has no other table. */
function readWeights(path: string, cells: readonly Cell[]): { weights: Float32Array; checksum: string } {
  const players = Math.max(...cells.map((cell) => cell.players));
  let content: WeightsFile;
  try {
    content = path === 'champion' ? championWeights(players) : JSON.parse(readText(path));
  } catch (error) {
    const reason = error instanceof SyntaxError ? 'it is not JSON' : systemReason(error);
    throw new InputError(
      `Cannot read ${quoted(path)}: ${reason}. Give --from a .weights.json file that train wrote, or champion.`,
    );
  }
  return { weights: unpackWeights(content, path), checksum: content.checksum };
}
