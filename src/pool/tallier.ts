import { figureOf, GAME_FIGURES, ROUND_FIGURES, STRATEGY_FIGURES } from '../config/figures.js';
import { directionOf } from '../config/plan.js';
import * as constants from '../engine/constants.js';
import type { Game } from '../player/game.js';
import { Sums } from '../stats/sums.js';
import type { Match } from './batch.js';
import * as tally from './tally.js';

const { MAX_CARDS, SHARE_UNITS } = constants;
const {
  countsStart,
  meetingsWidth,
  pairIndex,
  STRATEGY_COUNTS,
  StrategyCount,
  TABLE_COUNTS,
  TableCount,
  strategyRatio,
} = tally;

/** Deals wait in rows until there are this many, since ratios are far quicker to sum a column at a time. */
const WAITING_DEALS = 64;
/** A deal's row has the counts of the table, then these for each position. */
const PositionCount = { roundsWon: 0, wins: 1, losses: 2 } as const;
const POSITION_COUNTS = Object.keys(PositionCount).length;

const positionStart = (position: number): number => TABLE_COUNTS + position * POSITION_COUNTS;

/** Each figure's numerator and denominator in turn. */
const STRATEGY_RATIOS = Int32Array.from(STRATEGY_FIGURES.flatMap((figure) => tally.STRATEGY_RATIOS[figure]));

/** Sums games within their deal, then deals into a tally. It runs for every game, so it allocates nothing. */
export class Tallier {
  private readonly players: number;
  private readonly strategies: number;
  private readonly groups: number;
  /** 1 if a higher total is better, else -1. */
  private readonly direction: number;
  private readonly metric: readonly [y: number, x: number];
  private readonly sums: Record<Exclude<tally.SectionName, 'faults' | 'lengths'>, Sums>;
  private readonly lengths = new Float64Array(MAX_CARDS + 1);
  private deals = 0;

  private readonly width: number;
  private readonly rows: Float64Array;
  /** Where the row of the deal in hand starts. */
  private row = 0;
  /** Those of each strategy in the deal in hand, at `countsStart`. */
  private readonly counts: Float64Array;
  /** The strategies that have had a seat in it. */
  private readonly present: Int32Array;
  private presentCount = 0;
  /** By strategy, then by opponent: the halves of meetings that it has ended ahead in. */
  private readonly halvesAhead: Int32Array;
  /** By seat, in the game in hand: the higher the better. */
  private readonly merits: Int32Array;

  constructor(match: tally.TallyShape & Pick<Match, 'metric' | 'rules'>, strategies: number) {
    const { players, metric, rules, dealGroups } = match;
    this.players = players;
    this.strategies = strategies;
    this.groups = dealGroups;
    this.direction = directionOf('points', rules);
    this.metric = tally.STRATEGY_RATIOS[figureOf(metric)];
    const { faults, ...lengths } = tally.sectionLengths(match, strategies);
    const sums = Object.entries(lengths).map(([name, length]) => [name, new Sums(length)]);
    this.sums = Object.fromEntries(sums);
    this.width = positionStart(players);
    this.rows = new Float64Array(WAITING_DEALS * this.width);
    this.counts = new Float64Array(countsStart(strategies));
    this.present = new Int32Array(strategies);
    this.halvesAhead = new Int32Array(strategies * strategies);
    this.merits = new Int32Array(players);
  }

  /** In parts, since V8 inlines only so much into one function. */
  addGame(game: Game, lineup: Int32Array): void {
    this.addCourse(game);
    this.addSeats(game, lineup);
    this.addOutcome(game, lineup);
    if (this.strategies > 1) this.addMeetings(lineup);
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
      const start = group * counts.length;
      this.sums.countsByGroup.addEach(start, rows, row, TABLE_COUNTS);
      for (let index = 0; index < this.presentCount; index++) {
        const own = countsStart(this.present[index]);
        this.sums.countsByGroup.addEach(start + own, counts, own, STRATEGY_COUNTS);
      }
    }
    // From the back, so that each strategy meets those before it while their counts still stand.
    while (this.presentCount > 0) this.addStrategy(this.present[--this.presentCount], group);
    this.deals++;
    this.row += this.width;
    if (this.row === rows.length) this.addRows();
  }

  /** The deals since the last call. */
  takeTally(faults: readonly number[]): tally.Tally {
    this.addRows();
    const sections = Object.entries(this.sums).map(([name, sums]) => [name, sums.toPacked()]);
    const lengths = Array.from(this.lengths.subarray(0, this.lengths.findLastIndex((rounds) => rounds > 0) + 1));
    const taken = { deals: this.deals, sections: { ...Object.fromEntries(sections), lengths, faults: [...faults] } };
    for (const sums of Object.values(this.sums)) sums.clear();
    this.lengths.fill(0);
    this.deals = 0;
    return taken;
  }

  private addCourse(game: Game): void {
    const { rows, row, lengths } = this;
    const { rounds } = game;
    rows[row + TableCount.games]++;
    rows[row + TableCount.rounds] += rounds;
    rows[row + TableCount.tricks] += game.tricks;
    rows[row + TableCount.plays] += game.plays;
    rows[row + TableCount.draws] += game.draws;
    rows[row + TableCount.passes] += game.passes;
    rows[row + TableCount.stockOuts] += game.stockOuts;
    rows[row + TableCount.margins] += game.margin;
    for (let round = 0; round < rounds; round++) {
      rows[this.startOf(game.winnerOf(round), game.leaderOf(round)) + PositionCount.roundsWon]++;
      lengths[game.tricksOf(round)]++;
    }
  }

  private addSeats(game: Game, lineup: Int32Array): void {
    const { players, counts } = this;
    const { rounds } = game;
    let choices = 0;
    for (let seat = 0; seat < players; seat++) {
      const start = countsStart(lineup[seat]);
      if (counts[start + StrategyCount.seatUnits] === 0) this.present[this.presentCount++] = lineup[seat];
      counts[start + StrategyCount.roundsWon] += game.roundsWonBy(seat);
      const total = game.totalOf(seat);
      this.merits[seat] = total * this.direction;
      counts[start + StrategyCount.points] += total;
      counts[start + StrategyCount.seatUnits] += SHARE_UNITS;
      counts[start + StrategyCount.seatRounds] += rounds;
      choices += game.choicesOf(seat);
    }
    this.rows[this.row + TableCount.choices] += choices;
  }

  /** Only the few seats that share the win or the loss are visited. */
  private addOutcome(game: Game, lineup: Int32Array): void {
    const { rows, counts } = this;
    const leader = game.leaderOf(0);
    for (let seats = game.winners; seats > 0; seats &= seats - 1) {
      const seat = 31 - Math.clz32(seats & -seats);
      const share = game.winShare(seat);
      counts[countsStart(lineup[seat]) + StrategyCount.wins] += share;
      rows[this.startOf(seat, leader) + PositionCount.wins] += share;
      rows[this.row + TableCount.comebacks] += share * (1 - +game.wasAheadAtHalfway(seat));
    }
    for (let seats = game.losers; seats > 0; seats &= seats - 1) {
      const seat = 31 - Math.clz32(seats & -seats);
      const share = game.lossShare(seat);
      counts[countsStart(lineup[seat]) + StrategyCount.losses] += share;
      rows[this.startOf(seat, leader) + PositionCount.losses] += share;
    }
  }

  /** A strategy's meetings with itself are counted too, which is quicker than telling them apart, and never read. */
  private addMeetings(lineup: Int32Array): void {
    const { players, strategies, merits, halvesAhead } = this;
    for (let seat = 1; seat < players; seat++) {
      const own = lineup[seat];
      const merit = merits[seat];
      for (let other = 0; other < seat; other++) {
        const lead = merit - merits[other];
        const sign = (lead >> 31) - (-lead >> 31);
        halvesAhead[own * strategies + lineup[other]] += 1 + sign;
        halvesAhead[lineup[other] * strategies + own] += 1 - sign;
      }
    }
  }

  /** Where the deal in hand has the counts of a seat's position. */
  private startOf(seat: number, leader: number): number {
    const ahead = seat - leader;
    // The sign bit wraps the position without a branch, which would mispredict half the time.
    return this.row + positionStart(ahead + (this.players & (ahead >> 31)));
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
    const start = countsStart(strategy);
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
      const a = countsStart(first);
      const b = countsStart(second);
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
