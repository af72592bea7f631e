// Replayed games as one HTML file, in which they are stepped through on a table.

import { cellName } from '../../engine/rules.js';
import { labelsOf } from '../../plugins/participants.js';
import { isForeign, writeFiles } from '../../store/write.js';
import { InputError } from '../../support/errors.js';
import { counted, formatWhole, quoted } from '../../support/text.js';
import type { ShownGame } from '../../table/data.js';
import { MOST_GAMES, tableDocument } from '../../table/document.js';
import { settingOf, shownGame } from '../../table/shown.js';
import type { Replay } from './replay.js';

/** A turn takes some tens of bytes on the page, and far more while it is being written. */
const MOST_TURNS = 400_000;

/** A strategy's fault is thrown once the games up to it are written. */
export async function writeTableFile(path: string, replay: Replay): Promise<void> {
  const { cell, first, last, search, options, session } = replay;
  const refuseForeign = (): void => {
    if (isForeign(path, 'replay'))
      throw new InputError(`${quoted(path)} exists, and is no page that replay wrote. Give --html another name.`);
  };
  refuseForeign();
  const most = Math.min(MOST_GAMES, Math.floor(MOST_TURNS / replay.turnsPerGame()));
  if (most === 0)
    throw new InputError(
      'The games of this run are too long for a page. Read a round of one with --round, and no --html.',
    );
  if (!search && last - first >= most) {
    throw new InputError(
      `A page holds at most ${most} of these games, not ${formatWhole(last - first + 1)}. Give --game a shorter range.`,
    );
  }
  const games: ShownGame[] = [];
  let judge: string | undefined;
  let fault: Error | undefined;
  for await (const { record, error } of replay.games()) {
    if (games.length === most) {
      session.notify(
        `A page holds at most ${most} of these games, so those after game ${games.at(-1)?.number} are left out.`,
      );
      break;
    }
    if (record?.rounds.length) games.push(shownGame(record, error?.message));
    judge ??= record?.judge;
    fault = error;
    if (fault) break;
  }
  if (games.length > 0) {
    const subject = search && labelsOf(replay.plan)[search.strategy];
    const data = { setting: settingOf(cell, judge), games, opensAt: `#round=${options.round ?? 0}`, subject };
    // Judging may have taken minutes.
    refuseForeign();
    writeFiles(new Map([[path, tableDocument(`Go Boom replay: ${cellName(cell)}`, data)]]));
    session.notify(`Wrote ${counted(games.length, 'game')} to ${path}`);
  }
  if (fault) throw fault;
}
