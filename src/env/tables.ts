// All the tables of an environment, and the reply that shows them. Both lie in the engine's memory.
import * as cards from '../engine/cards.js';
import * as constants from '../engine/constants.js';
import type { Address } from '../engine/module.js';
import * as module from '../engine/module.js';
import type { TableRules } from '../engine/rules.js';
import { LearnerTable } from './learner-table.js';
import type { Opponents } from './opponents.js';

const { OBSERVATION_BYTES } = constants;
const { engine, startWithRoom } = module;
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

const CACHE_LINE = 64;
/** An odd number of cache lines, so that the rounds' first lines spread over the whole cache. */
const strideOf = (roundBytes: number): number => (Math.ceil(roundBytes / CACHE_LINE) | 1) * CACHE_LINE;

/** Starts the engine, with room for so many tables. */
export function makeRoom(count: number, players: number): Address {
  const rowBytes = Float64Array.BYTES_PER_ELEMENT * (Column.totals + players);
  return startWithRoom((roundBytes) => count * (strideOf(roundBytes) + rowBytes + OBSERVATION_BYTES));
}

export class Tables {
  readonly reply: Uint8Array;
  private readonly tables: readonly LearnerTable[];
  private readonly columns: number;
  private readonly rows: Float64Array;
  private readonly observations: Address;
  /** By table: the margin that has been told. */
  private readonly margins: Float64Array;

  constructor(
    room: Address,
    count: number,
    table: TableRules,
    private readonly opponents: Opponents,
  ) {
    const addressOf = (index: number): Address => room + index * strideOf(engine.ROUND_BYTES);
    this.tables = Array.from(
      { length: count },
      (_, index) => new LearnerTable(table, addressOf(index), index, opponents),
    );
    this.columns = Column.totals + table.players;
    this.rows = new Float64Array(engine.bytes.buffer, addressOf(count), count * this.columns);
    this.observations = addressOf(count) + this.rows.byteLength;
    this.reply = engine.bytes.subarray(addressOf(count), this.observations + count * OBSERVATION_BYTES);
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
      const { margin } = table;
      rows[row + Column.margin] = margin - this.margins[index];
      this.margins[index] = margin;
      this.writeTotals(table, row);
    }
    if (table.isOver) {
      const { win, loss } = table.endFor(table.seat);
      rows[row + Column.isOver] = 1;
      rows[row + Column.win] = win;
      rows[row + Column.loss] = loss;
    }
    this.observe(table, index);
  }

  private writeTotals(table: LearnerTable, row: number): void {
    for (let seat = 0; seat < table.table.players; seat++) this.rows[row + Column.totals + seat] = table.totalOf(seat);
  }

  private observe(table: LearnerTable, index: number): void {
    const address = this.observations + index * OBSERVATION_BYTES;
    if (table.isOver) engine.bytes.fill(0, address, address + OBSERVATION_BYTES);
    else engine.writeObservation(table.at, address);
    this.opponents.heartbeat.rest();
  }
}
