// Takes a tuning from its settings to its files.
import { InputError, quoted } from '../../engine/input-error.js';
import { RunFolder, systemReason } from '../../output/run-folder.js';
import { checkTuningFolder, saveTuning, type Tuning, tuningProgress } from '../../output/tuning.js';
import { parseStrategy } from '../../plugins/find.js';
import { unlessAborted } from '../abort.js';
import { planCells } from '../cells.js';
import { openExecutor } from '../executors.js';
import { loadEntrants } from '../new-run.js';
import { RunError } from '../run-error.js';
import type { Listeners } from '../sitting.js';
import { type Experiment, validateSpec } from '../spec.js';
import type { TextSpec } from '../spec-keys.js';
import { Arena } from './arena.js';
import { planBudget } from './budget.js';
import { Candidates } from './candidates.js';
import { dimensionsOf } from './dimensions.js';
import { Search } from './search.js';

const DEFAULT_GAMES = '1M';
/** How often the files are brought up to date, in case the process is killed. */
const SAVE_MS = 2_000;
/** How many times in a search the user is told how it stands. */
const NOTICES = 8;

/** Fits the parameters that `fit` names, or all. When aborted, it writes and returns its best so far. */
export async function tune(spec: TextSpec, fit: readonly string[], listeners: Listeners): Promise<Tuning> {
  const { onNotice, onProgress, signal = new AbortController().signal } = listeners;
  const experiment = validateTuning(spec);
  const { settings, out, force, execution } = experiment;
  const [cell] = planCells(settings, 1, true).cells;
  const { strategies, field } = await unlessAborted(loadEntrants(experiment, listeners), signal);
  const dimensions = dimensionsOf(strategies[0], fit);
  if (field === null || experiment.field === null) {
    throw new InputError('Tuning needs opponents. Name them with --field, such as --field greedy-shed.');
  }
  const fieldText = experiment.field;
  const candidates = new Candidates(strategies[0], parseStrategy(experiment.strategies[0], process.cwd()), dimensions);
  const budget = planBudget(settings.games, cell.players, dimensions.length);

  const folder = out === null ? RunFolder.fresh('tune') : new RunFolder(out);
  try {
    if (!force) checkTuningFolder(folder);
    const executor = await openExecutor(execution, listeners);
    try {
      const started = performance.now();
      let games = 0;
      const onGames = (more: number): void => {
        games += more;
        onProgress?.({ games, totalGames: budget.games, seconds: (performance.now() - started) / 1000 });
      };
      const arena = new Arena(executor, { settings, cell, candidates, field, fieldText, signal, onGames });
      const search = new Search(arena, candidates, budget, settings.seed);
      const standing = (): Tuning => {
        const { best, comparison, history } = search;
        const keepsStart = comparison !== null && !(Number(comparison.gain) > 0);
        return {
          seed: settings.seed,
          out: folder.path,
          partial: comparison === null,
          variant: cell.variant,
          players: cell.players,
          metric: cell.metric,
          name: strategies[0].name,
          field: field.label,
          games: arena.games,
          faults: arena.faults,
          generations: budget.generations,
          start: candidates.valuesAt(candidates.start),
          tuned: candidates.valuesAt(best),
          strategy: candidates.textAt(keepsStart ? candidates.start : best),
          comparison,
          history,
        };
      };
      // Before the folder changes, so that a plugin whose setup fails does not cost the tuning that is there.
      await arena.load();
      if (spec.seed === undefined) onNotice?.(`Seed: ${settings.seed}`);
      return await runAndSave(search, standing, folder, { onNotice, signal });
    } finally {
      await executor.close();
    }
  } finally {
    folder.close();
  }
}

function validateTuning(spec: TextSpec): Experiment {
  const experiment = validateSpec({ games: DEFAULT_GAMES, ...spec });
  if (experiment.settings.command === 'compare') {
    throw new InputError('Tuning takes one variant and one number of players. Tune for each in turn.');
  }
  if (experiment.settings.onFault === 'exclude') {
    throw new InputError('Tuning has no strategy to exclude. Use --on-fault stop or play-on.');
  }
  return experiment;
}

async function runAndSave(
  search: Search,
  standing: () => Tuning,
  folder: RunFolder,
  { onNotice, signal }: Listeners,
): Promise<Tuning> {
  let savedAt = 0;
  function save(): void {
    savedAt = performance.now();
    try {
      saveTuning(folder, standing());
    } catch (error) {
      const problem = `Cannot write to ${quoted(folder.path)}: ${systemReason(error)}.`;
      throw new RunError(`${problem} The best so far: ${standing().strategy}`, { cause: error });
    }
  }
  save();
  const stride = Math.ceil(standing().generations / NOTICES);
  try {
    await search.run(() => {
      if (performance.now() - savedAt > SAVE_MS) save();
      if (search.history.length % stride === 0) onNotice?.(tuningProgress(standing(), stride));
    });
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    save();
  }
  return standing();
}
