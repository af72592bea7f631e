import { join } from 'node:path';
import { GAMES_FILE } from '../run/game-rows.js';
import { isFile } from '../support/paths.js';
import { SPOOL_FILE } from './games-file.js';
import { chunksOf } from './write.js';

/** The rows of games.csv in a run's folder, to compare games with in the order of their numbers. */
export class StoredGames {
  readonly #path: string | undefined;
  /** Just before the rows that were last found. */
  #offset = 0;

  constructor(folder: string) {
    this.#path = [GAMES_FILE, SPOOL_FILE].map((name) => join(folder, name)).find(isFile);
  }

  /** Whether the file holds the game of these rows, but with other values. */
  differ(rows: string): boolean {
    // A row starts with the variant, the players and the game.
    const start = Buffer.from(`\n${/^(?:"(?:[^"]|"")*"|[^,]*),\d+,\d+,/.exec(rows)?.[0]}`);
    const wanted = Buffer.from(`\n${rows}`);
    let text = Buffer.alloc(0);
    for (const chunk of this.#path ? chunksOf(this.#path, this.#offset, Infinity) : []) {
      text = Buffer.concat([text, chunk]);
      const at = text.indexOf(start);
      const skipped = at < 0 ? Math.max(0, text.length - start.length) : at;
      this.#offset += skipped;
      text = text.subarray(skipped);
      if (at >= 0 && text.length >= wanted.length) break;
    }
    const found = text.subarray(0, wanted.length);
    return found.indexOf(start) === 0 && !found.equals(wanted.subarray(0, found.length));
  }
}
