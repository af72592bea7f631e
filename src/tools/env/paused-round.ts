import type { Address } from '../../engine/module.js';
import * as module from '../../engine/module.js';
import { Round } from '../../engine/round.js';

const { engine } = module;

/** A round that keeps one place in the engine's memory. Thousands could not take turns in its slots at any speed. */
export class PausedRound extends Round {
  constructor(table: Round['table'], address: Address) {
    super(table);
    this.address = address;
  }

  override get at(): Address {
    Round.useRules(this.table);
    return this.address;
  }

  /** Makes it a game's first round, to be dealt. */
  startGame(): void {
    const { at } = this;
    this.before = undefined;
    engine.words[(at + engine.INDEX) >> 2] = 0;
    for (let seat = 0; seat < this.table.players; seat++) engine.words[((at + engine.TOTALS) >> 2) + seat] = 0;
  }
}
