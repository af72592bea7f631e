// Replayed games as one HTML file, in which they are stepped through on a table.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { cellName } from '../../run/plan.js';
import { CHECKPOINT_FILE, RUN_FILE } from '../../store/run-file.js';
import { InputError, systemReason } from '../../support/errors.js';
import { counted, formatWhole, quoted } from '../../support/text.js';
import type { ShownGame } from '../../table/data.js';
import { MOST_GAMES, tableDocument } from '../../table/document.js';
import { settingOf, shownRound } from '../../table/shown.js';
import { shownVerdict } from '../judge/shown-verdict.js';
import type { Ending } from './account.js';
import type { GameRecord } from './record.js';
import type { Replayed } from './replay.js';
import type { Selection } from './selection.js';

function shownGame({ game, strategies, rounds, judged }: GameRecord, ending?: Ending, error?: Error): ShownGame {
  const verdictsOf = (index: number) =>
    (judged?.decisions ?? []).filter(({ round }) => round === index).map((one) => [one.event, shownVerdict(one)]);
  return {
    number: game,
    labels: strategies,
    rounds: rounds.map((round, index) => shownRound(round, Object.fromEntries(verdictsOf(index)))),
    ending: ending ?? undefined,
    fault: error?.message,
  };
}

/** A strategy's fault is thrown once the games up to it are written. */
export async function writeTableFile(
  path: string,
  selection: Selection,
  replays: AsyncIterable<Replayed>,
  notify: (message: string) => void,
): Promise<void> {
  checkRequest(path, selection);
  const games: ShownGame[] = [];
  let judge: string | undefined;
  let fault: Error | undefined;
  for await (const { record, ending, error } of replays) {
    if (games.length === MOST_GAMES) {
      notify(`A page holds at most ${MOST_GAMES} games, so those after game ${games.at(-1)?.number} are left out.`);
      break;
    }
    if (record?.rounds.length) games.push(shownGame(record, ending, error));
    judge ??= record?.judged?.judge;
    fault = error;
    if (fault) break;
  }
  if (games.length > 0) {
    const { cell, round = 0 } = selection;
    write(
      path,
      tableDocument(`Go Boom replay: ${cellName(cell)}`, {
        setting: settingOf(cell, judge),
        games,
        opensAt: `#round=${round}`,
      }),
    );
    notify(`Wrote ${counted(games.length, 'game')} to ${path}`);
  }
  if (fault) throw fault;
}

function checkRequest(path: string, { folder, run, first, last, wanted }: Selection): void {
  if (path.trim() === '') throw new InputError('--html is empty. Give a file, such as game.html.');
  if ([RUN_FILE, CHECKPOINT_FILE, ...run.files].some((name) => resolve(folder, name) === resolve(path))) {
    throw new InputError(`${quoted(path)} is one of the run's own files. Give --html another name.`);
  }
  if (!wanted && last - first >= MOST_GAMES) {
    const count = formatWhole(last - first + 1);
    throw new InputError(`A page holds at most ${MOST_GAMES} games, not ${count}. Give --game a shorter range.`);
  }
}

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${quoted(path)}: ${systemReason(error)}. Give --html another file.`);
  }
}
