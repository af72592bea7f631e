// All the tables of an environment, and the reply that shows them. Both lie in the engine's memory.

import * as cards from '../engine/cards.js';
import type { Address } from '../engine/constants.js';
import * as constants from '../engine/constants.js';
import { makeRoom } from '../engine/game.js';
import type { TableRules } from '../engine/rules.js';
import { marginOf } from '../engine/rules.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { LearnerTable, type Opponents } from './learner-table.js';

const { OBSERVATION_BYTES } = constants;
/** V8 reads a frozen array slowly. */
const DECK = Uint8Array.from(cards.DECK);

/** A reply has a row of these 64-bit floats for each table, and after those rows an observation for each. */
enum Column {
  isOver,
  wasIllegal,
  /** Gained since the last reply. */
  margin,
  win,
  loss,
  seat,
  /** One for each seat. */
  totals,
}

export class Tables {
  readonly reply: Uint8Array;
  private readonly tables: readonly LearnerTable[];
  private readonly columns: number;
  private readonly rows: Float64Array;
  private readonly observations: Address;
  /** By table: the margin that has been told. */
  private readonly margins: Float64Array;

  /** It starts the engine, so no strategy may have been loaded. */
  constructor(
    count: number,
    table: TableRules,
    opponents: Opponents,
    private readonly heartbeat: Heartbeat,
  ) {
    this.columns = Column.totals + table.players;
    const { places, bytes } = makeRoom(
      count,
      count * (Float64Array.BYTES_PER_ELEMENT * this.columns + OBSERVATION_BYTES),
    );
    this.tables = places.map((place, index) => new LearnerTable(table, place, index, opponents));
    this.rows = new Float64Array(bytes.buffer, bytes.byteOffset, count * this.columns);
    this.observations = bytes.byteOffset + this.rows.byteLength;
    this.reply = bytes;
    this.margins = new Float64Array(count);
  }

  reset(seeds: readonly (string | null | false)[]): void {
    for (const [index, seed] of seeds.entries()) {
      if (typeof seed === 'string') this.tables[index].seed(seed);
      if (seed !== false) this.startGame(index);
    }
  }

  /** A table whose game is over starts its next, whatever the action. */
  step(actions: Uint8Array): void {
    for (let index = 0; index < actions.length; index++) {
      if (this.tables[index].isOver) this.startGame(index);
      else this.play(index, DECK[actions[index]]);
    }
  }

  /** Rounds that end before the learner's first choice count in the margin of the next round to end. */
  private startGame(index: number): void {
    const table = this.tables[index];
    const row = index * this.columns;
    table.startGame();
    this.margins[index] = 0;
    this.rows.fill(0, row, row + Column.seat);
    this.rows[row + Column.seat] = table.seat;
    this.writeTotals(table, row);
    this.observe(table, index);
  }

  private play(index: number, card: cards.Card): void {
    const { rows } = this;
    const table = this.tables[index];
    const row = index * this.columns;
    const isLegal = table.isLegal(card);
    rows[row + Column.wasIllegal] = +!isLegal;
    rows[row + Column.margin] = 0;
    if (table.playOn(isLegal ? card : table.legalAt(0))) {
      const margin = marginOf(table.totals, table.seat, table.table.rules);
      rows[row + Column.margin] = margin - this.margins[index];
      this.margins[index] = margin;
      this.writeTotals(table, row);
    }
    if (table.isOver) {
      const { sheet, seat } = table;
      rows[row + Column.isOver] = 1;
      rows[row + Column.win] = sheet.winShare(seat);
      rows[row + Column.loss] = sheet.lossShare(seat);
    }
    this.observe(table, index);
  }

  private writeTotals(table: LearnerTable, row: number): void {
    for (let seat = 0; seat < table.table.players; seat++) this.rows[row + Column.totals + seat] = table.totalOf(seat);
  }

  private observe(table: LearnerTable, index: number): void {
    table.observe(this.observations + index * OBSERVATION_BYTES);
    this.heartbeat.rest();
  }
}
