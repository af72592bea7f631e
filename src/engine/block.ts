// Games that the engine's lanes play many at a time. assembly/lanes/games.ts plays them.
import * as constants from './constants.js';
import * as module from './module.js';
import { Priorities } from './priorities.js';
import type { Form } from './referee.js';
import { Scoresheet } from './scoresheet.js';

const { ChosenBy, SHEET_SEATS, Count, FIRST_LANE_SLOT, SEAT_COUNTS } = constants;
const { engine } = module;

/** Whether the lanes serve strategies with these forms, under the rules in force. The referee plays all other games. */
export function lanesServe(forms: readonly (Form | undefined)[]): forms is readonly ('anyCard' | Priorities)[] {
  const isServed = (form: Form | undefined): boolean => form === 'anyCard' || form instanceof Priorities;
  return engine.lanesServeRules() === 1 && forms.every(isServed);
}

/** Games are added, then played, then read. */
export class LaneBlock {
  size = 0;
  private firstDeal = 0;
  private readonly sheet = new Scoresheet();

  constructor(
    private readonly forms: readonly ('anyCard' | Priorities)[],
    private readonly players: number,
  ) {}

  /** Up to BLOCK_GAMES, with a deal's games in a row. */
  add(deal: number, rotation: number, lineup: Int32Array): void {
    if (this.size === 0) this.firstDeal = deal;
    const sheet = this.sheetOf(this.size++);
    engine.words[sheet.at + Count.deal] = deal - this.firstDeal;
    engine.words[sheet.at + Count.rotation] = rotation;
    for (let seat = 0; seat < this.players; seat++) sheet.setStrategy(seat, lineup[seat]);
  }

  /** Under the rules and the keys in force. `onProgress` is called every few milliseconds. */
  play(onProgress: () => void): void {
    for (const [strategy, form] of this.forms.entries()) {
      engine.setLaneChooser(strategy, form === 'anyCard' ? ChosenBy.chance : ChosenBy.priorities);
      if (form !== 'anyCard') form.install(FIRST_LANE_SLOT + strategy);
    }
    engine.startBlock(this.firstDeal, this.size);
    do onProgress();
    while (engine.playBlock() === 0);
  }

  /** Good until the next call. */
  sheetOf(index: number): Scoresheet {
    this.sheet.at = (engine.blockSheets >> 2) + index * (SHEET_SEATS + this.players * SEAT_COUNTS);
    return this.sheet;
  }

  /** In all its games. */
  decisionsOf(strategy: number): number {
    return engine.doubles[(engine.laneDecisions >> 3) + strategy];
  }
}
