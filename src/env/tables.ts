// All the tables of an environment, and the reply that shows them. Both lie in the engine's memory.

import { mostGained } from '../engine/card-rules.js';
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
  /** In this game so far. */
  steps,
  seat,
  deal,
  /** One for each seat, and then the same for the line-up. */
  totals,
}

/** A seed; null for the table's next game; false to leave it as it is; or a game to be played again up to where it stood. */
type Reset = string | null | false | Replay;

interface Replay {
  readonly seed: string;
  readonly deal: number;
  readonly actions: readonly number[];
}

export class Tables {
  readonly reply: Uint8Array;
  private readonly tables: readonly LearnerTable[];
  private readonly columns: number;
  private readonly rows: Float64Array;
  private readonly observations: Address;
  /** By table: the margin that has been told. */
  private readonly margins: Float64Array;
  /** Below that of any game that is played to its end. */
  private readonly worstMargin: number;

  /** It starts the engine, so no strategy may have been loaded. */
  constructor(
    count: number,
    table: TableRules,
    opponents: Opponents,
    private readonly heartbeat: Heartbeat,
    /** Whether an illegal action loses the game. If not, the first legal card is played. */
    private readonly losesIfIllegal: boolean,
  ) {
    this.columns = Column.totals + 2 * table.players;
    const { places, bytes } = makeRoom(
      count,
      count * (Float64Array.BYTES_PER_ELEMENT * this.columns + OBSERVATION_BYTES),
    );
    this.tables = places.map((place, index) => new LearnerTable(table, place, index, opponents));
    this.rows = new Float64Array(bytes.buffer, bytes.byteOffset, count * this.columns);
    this.observations = bytes.byteOffset + this.rows.byteLength;
    this.reply = bytes;
    this.margins = new Float64Array(count);
    const { rules } = table;
    const gain = mostGained(rules);
    const raised = Object.values(rules.overrides?.total ?? {}).reduce((most, total) => Math.max(most, total), 0);
    this.worstMargin = -(rules.rounds === null ? Math.max(raised, rules.target + gain) : raised + rules.rounds * gain);
  }

  reset(resets: readonly Reset[]): void {
    for (const [index, reset] of resets.entries()) {
      if (reset === false) continue;
      const {
        seed,
        deal = 0,
        actions = [],
      }: Partial<Replay> = typeof reset === 'string' ? { seed: reset } : (reset ?? {});
      if (seed !== undefined) this.tables[index].seed(seed, deal);
      this.startGame(index);
      for (const action of actions) if (!this.tables[index].isOver) this.play(index, DECK[action]);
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
    this.rows[row + Column.deal] = table.nextDeal - 1;
    this.rows.set(table.lineup, row + Column.totals + table.lineup.length);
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
    rows[row + Column.steps]++;
    if (!isLegal && this.losesIfIllegal) {
      table.isOver = true;
      rows[row + Column.margin] = this.worstMargin - this.margins[index];
      rows[row + Column.isOver] = rows[row + Column.loss] = 1;
      this.observe(table, index);
      return;
    }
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
