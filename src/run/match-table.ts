import type { LaneBlock } from '../engine/block.js';
import { BLOCK_GAMES } from '../engine/constants.js';
import { keysOf } from '../engine/random.js';
import { type Fault, FaultError } from '../player/fault.js';
import type { Heartbeat } from '../player/heartbeat.js';
import type { ReadyStrategy } from '../player/strategy.js';
import { Table } from '../player/table.js';
import { locatedFault } from '../plugins/locate.js';
import { type Match, seatsOf } from './batch.js';
import { Seating } from './seating.js';

/** A table at which any game of a match can be played, by its number. */
export class MatchTable {
  readonly table: Table;
  readonly seating: Seating;

  constructor(match: Match, strategies: readonly ReadyStrategy[], heartbeat: Heartbeat) {
    const { rules, players, playOn } = match;
    const keys = keysOf(match.seed);
    this.table = new Table({ rules, players, keys, strategies, playOn, heartbeat });
    this.seating = new Seating(seatsOf(match), keys.lineups);
  }

  /** Throws a FaultError. */
  play(game: number): void {
    const { seating } = this;
    seating.seat(game);
    this.table.play(game, seating.deal, seating.rotation, seating.lineup);
  }

  /** Makes `block` the games from `firstGame` up to `endGame`, or as many as it holds, and plays them. */
  playBlock(block: LaneBlock, firstGame: number, endGame: number): void {
    const { seating } = this;
    block.size = 0;
    for (let game = firstGame, end = Math.min(endGame, firstGame + BLOCK_GAMES); game < end; game++) {
      seating.seat(game);
      block.add(seating.deal, seating.rotation, seating.lineup);
    }
    this.table.playBlock(block, firstGame);
  }

  /** Gives the fault that stopped the game, if any. */
  tryToPlay(game: number): Fault | undefined {
    try {
      this.play(game);
      return undefined;
    } catch (error) {
      if (error instanceof FaultError) return locatedFault(error);
      throw error;
    }
  }
}
