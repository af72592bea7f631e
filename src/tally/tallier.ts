import * as constants from '../engine/constants.js';
import * as module from '../engine/module.js';
import { Round } from '../engine/round.js';
import { tableRulesOf } from '../engine/rules.js';
import type { Scoresheet } from '../engine/scoresheet.js';
import type { Match } from '../run/batch.js';
import { Sums } from '../stats/sums.js';
import { figureOf, GAME_FIGURES, ROUND_FIGURES, STRATEGY_FIGURES } from './figures.js';
import * as tally from './tally.js';

const {
  MAX_STRATEGIES,
  POSITION_COUNTS,
  PositionCount,
  SHARE_UNITS,
  STRATEGY_COUNTS,
  TABLE_COUNTS,
  TableCount,
  WAITING_DEALS,
} = constants;
const { countsStart, meetingsWidth, pairIndex, strategyRatio } = tally;
const { engine } = module;

const positionStart = (position: number): number => TABLE_COUNTS + position * POSITION_COUNTS;

/** Each figure's numerator and denominator in turn. */
const STRATEGY_RATIOS = Int32Array.from(STRATEGY_FIGURES.flatMap((figure) => tally.STRATEGY_RATIOS[figure]));

/**
 * Sums deals into a tally, and allocates nothing for any. assembly/tally.ts sums the games of each, and holds the counts,
 * so one tallier must have its tally taken before another is used.
 */
export class Tallier {
  private readonly players: number;
  private readonly strategies: number;
  private readonly groups: number;
  private readonly metric: readonly [y: number, x: number];
  private readonly sums: Record<Exclude<tally.SectionName, 'faults' | 'lengths'>, Sums>;
  private deals = 0;

  private readonly width: number;
  private readonly rows: Float64Array;
  /** Where the row of the deal in hand starts. */
  private row = 0;
  /** Those of each strategy in the deal in hand. */
  private readonly counts: Float64Array;
  /** The strategies that have had a seat in it. */
  private readonly present: Int32Array;
  private presentCount = 0;
  /** By strategy, then by opponent: the halves of meetings that it has ended ahead in. */
  private readonly halvesAhead: Int32Array;

  constructor(match: tally.TallyShape & Pick<Match, 'metric' | 'rules'>, strategies: number) {
    const { players, metric, rules, dealGroups } = match;
    this.players = players;
    this.strategies = strategies;
    this.groups = dealGroups;
    this.metric = tally.STRATEGY_RATIOS[figureOf(metric)];
    const { faults, ...lengths } = tally.sectionLengths(match, strategies);
    const sums = Object.entries(lengths).map(([name, length]) => [name, new Sums(length)]);
    this.sums = Object.fromEntries(sums);
    this.width = positionStart(players);
    if (strategies > MAX_STRATEGIES) throw new RangeError(`A match has at most ${MAX_STRATEGIES} strategies.`);
    Round.useRules(tableRulesOf(rules, players));
    const { buffer } = engine.bytes;
    this.rows = new Float64Array(buffer, engine.dealRows, WAITING_DEALS * this.width).fill(0);
    this.counts = new Float64Array(buffer, engine.strategyCounts, strategies * STRATEGY_COUNTS).fill(0);
    this.present = new Int32Array(buffer, engine.seatedStrategies, strategies);
    this.halvesAhead = new Int32Array(buffer, engine.halvesAhead, strategies * strategies).fill(0);
  }

  /** So many games of the deal in hand, whose sheets lie in a row from `first` on. Their rules must be in force. */
  addGames(first: Scoresheet, count: number): void {
    this.presentCount = engine.tallyGames(first.at << 2, count, this.row, this.strategies, this.presentCount);
  }

  endDeal(deal: number): void {
    const { rows, row, counts } = this;
    const leader = row + positionStart(0);
    rows[row + TableCount.gameUnits] = rows[row + TableCount.games] * SHARE_UNITS;
    rows[row + TableCount.turns] = rows[row + TableCount.plays] + rows[row + TableCount.passes];
    rows[row + TableCount.leaderRoundsWon] = rows[leader + PositionCount.roundsWon];
    rows[row + TableCount.leaderWins] = rows[leader + PositionCount.wins];
    rows[row + TableCount.leaderLosses] = rows[leader + PositionCount.losses];
    const group = deal % this.groups;
    if (this.sums.countsByGroup.length > 0) {
      const start = group * countsStart(this.strategies);
      this.sums.countsByGroup.addEach(start, rows, row, TABLE_COUNTS);
      for (let index = 0; index < this.presentCount; index++) {
        const own = this.present[index];
        this.sums.countsByGroup.addEach(start + countsStart(own), counts, own * STRATEGY_COUNTS, STRATEGY_COUNTS);
      }
    }
    // From the back, so that each strategy meets those before it while their counts still stand.
    while (this.presentCount > 0) this.addStrategy(this.present[--this.presentCount], group);
    this.deals++;
    this.row += this.width;
    if (this.row === rows.length) this.addRows();
  }

  /** The deals since the last call, with the two sections that others count. */
  takeTally(faults: readonly number[], lengths: readonly number[]): tally.Tally {
    this.addRows();
    const sections = Object.entries(this.sums).map(([name, sums]) => [name, sums.toPacked()]);
    const taken = { deals: this.deals, sections: { ...Object.fromEntries(sections), lengths, faults: [...faults] } };
    for (const sums of Object.values(this.sums)) sums.clear();
    this.deals = 0;
    return taken;
  }

  private addRows(): void {
    const { sums, width } = this;
    const rows = this.rows.subarray(0, this.row);
    for (const [section, figures] of [
      [sums.summary, ROUND_FIGURES],
      [sums.games, GAME_FIGURES],
    ] as const) {
      for (const [index, figure] of figures.entries())
        section.addRatios(index, rows, width, ...tally.TABLE_RATIOS[figure]);
    }
    for (let position = 0; position < this.players; position++) {
      const start = positionStart(position);
      sums.positions.addRatios(position, rows, width, start + PositionCount.roundsWon, TableCount.rounds);
      sums.positionWins.addRatios(position, rows, width, start + PositionCount.wins, TableCount.gameUnits);
      sums.positionLosses.addRatios(position, rows, width, start + PositionCount.losses, TableCount.gameUnits);
    }
    rows.fill(0);
    this.row = 0;
  }

  private addStrategy(strategy: number, group: number): void {
    const { counts, sums } = this;
    const start = strategy * STRATEGY_COUNTS;
    for (let index = 0; index < STRATEGY_RATIOS.length; index += 2) {
      const ratio = strategyRatio(strategy, index >> 1);
      sums.strategies.addRatio(
        ratio,
        counts[start + STRATEGY_RATIOS[index]],
        counts[start + STRATEGY_RATIOS[index + 1]],
      );
    }
    const y = this.metric[0];
    const x = this.metric[1];
    for (let index = 0; index < this.presentCount; index++) {
      const first = Math.min(strategy, this.present[index]);
      const second = Math.max(strategy, this.present[index]);
      const a = first * STRATEGY_COUNTS;
      const b = second * STRATEGY_COUNTS;
      sums.pairs.addPair(pairIndex(first, second), counts[a + y], counts[a + x], counts[b + y], counts[b + x]);
      this.addMatchup(first, second, group);
    }
    for (let index = 0; index < STRATEGY_COUNTS; index++) counts[start + index] = 0;
  }

  private addMatchup(first: number, second: number, group: number): void {
    const { strategies, halvesAhead, sums } = this;
    const ahead = halvesAhead[first * strategies + second];
    const behind = halvesAhead[second * strategies + first];
    // Against a field, the listed strategies play the same deal but never meet.
    if (ahead + behind === 0) return;
    halvesAhead[first * strategies + second] = halvesAhead[second * strategies + first] = 0;
    const pair = pairIndex(first, second);
    sums.meetings.addRatio(pair, ahead, ahead + behind);
    if (this.groups === 0) return;
    const start = group * meetingsWidth(strategies);
    sums.meetingsByGroup.add(start + first, ahead, 1);
    sums.meetingsByGroup.add(start + second, behind, 1);
    sums.meetingsByGroup.add(start + strategies + pair, (ahead + behind) >> 1, 1);
  }
}
