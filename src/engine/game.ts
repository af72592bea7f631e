import { listHand } from './card-set.js';
import type { Card } from './cards.js';
import { Deal, type Layout, layOut } from './deal.js';
import { cardIn, eventsOf, FOLLOW, type GameEvent, kindIn, LEAD, type LogEntry, SEES_ALL } from './events.js';
import type { Key } from './random.js';
import { Round } from './round.js';
import type { RuleTables } from './tables.js';

/** A win or a loss in whole units: every number of players up to 12 divides it. */
export const SHARE_UNITS = 27_720;

export interface FinishedRound {
  readonly log: readonly LogEntry[];
  readonly winner: number;
  readonly points: readonly number[];
  readonly handsLeft: readonly (readonly Card[])[];
}

/** A finished round with nothing hidden. */
export interface RoundRecord extends Layout, Omit<FinishedRound, 'log'> {
  readonly leader: number;
  readonly events: readonly GameEvent[];
}

/** Rounds until the game ends, with the totals and the counts that statistics are made of. Reused for each game. */
export class Game {
  readonly tables: RuleTables;
  readonly round: Round;
  readonly totals: Int32Array;
  readonly roundsWon: Int32Array;
  over = true;
  /** How many rounds are finished. The other counts are sums over those. */
  rounds = 0;
  tricks = 0;
  plays = 0;
  draws = 0;
  passes = 0;
  stockOuts = 0;

  private readonly deal: Deal;
  private opening: Layout | undefined;
  private stockAtStart = 0;
  // By round. Entries past `rounds` are left over from an earlier game.
  private readonly tricksByRound: number[] = [];
  private readonly winners: number[] = [];
  private readonly logEnds: number[] = [];
  private finished: FinishedRound[] | undefined;
  private bestTotal = 0;
  private worstTotal = 0;
  private winUnits = 0;
  private lossUnits = 0;

  constructor(tables: RuleTables, cardsKey: Key, hands?: Int32Array) {
    this.tables = tables;
    this.round = new Round(tables, hands);
    this.totals = new Int32Array(tables.players);
    this.roundsWon = new Int32Array(tables.players);
    this.deal = new Deal(tables, cardsKey);
  }

  /** Forgets the last game. */
  clear(): void {
    this.finished = undefined;
    for (let seat = 0; seat < this.tables.players; seat++) this.totals[seat] = this.roundsWon[seat] = 0;
    this.rounds = this.tricks = this.plays = this.draws = this.passes = this.stockOuts = 0;
    this.round.logStart = this.round.logEnd = 0;
  }

  /** Starts a cleared game on the cards of `deal`; an `opening` replaces those of its first round. */
  start(deal: number, opening?: Layout): void {
    this.deal.select(deal);
    this.opening = opening;
    this.over = false;
    this.beginRound();
  }

  /** Scores the round that has just ended, and deals the next unless the game is over. */
  finishRound(): void {
    const { round, totals } = this;
    const { players, rules } = this.tables;
    this.tricksByRound[this.rounds] = round.tricks;
    this.winners[this.rounds] = round.winner;
    this.logEnds[this.rounds] = round.logEnd;
    this.rounds++;
    this.roundsWon[round.winner]++;
    this.tricks += round.tricks;
    this.plays += round.plays;
    this.draws += this.stockAtStart - round.stockSize;
    this.passes += round.passes;
    // These two tests add sign bits, since a branch on them would often mispredict.
    this.stockOuts += (round.stockSize - 1) >>> 31;
    let belowTarget = 0;
    for (let seat = 0; seat < players; seat++) {
      totals[seat] += round.points(seat);
      belowTarget += (totals[seat] - rules.target) >>> 31;
    }
    this.over = rules.rounds === null ? belowTarget < players : this.rounds === rules.rounds;
    if (this.over) this.rank();
    else this.beginRound();
  }

  leaderOf(round: number): number {
    return round % this.tables.players;
  }

  winnerOf(round: number): number {
    return this.winners[round];
  }

  tricksOf(round: number): number {
    return this.tricksByRound[round];
  }

  /** The seat's part of the finished game's one win, in `SHARE_UNITS`. */
  winShare(seat: number): number {
    return this.winUnits * +(this.totals[seat] === this.bestTotal);
  }

  /** The seat's part of the finished game's one loss, in `SHARE_UNITS`. */
  lossShare(seat: number): number {
    return this.lossUnits * +(this.totals[seat] === this.worstTotal);
  }

  /** This game's finished rounds, rebuilt from the log only when asked for. The list grows, but is never reused. */
  finishedRounds(): readonly FinishedRound[] {
    this.finished ??= [];
    while (this.finished.length < this.rounds) this.finished.push(this.replay(this.finished.length));
    return this.finished;
  }

  /** The round in play, which has no winner yet. */
  recordSoFar(): RoundRecord {
    const { rounds, round } = this;
    const events = eventsOf(round.entries(), SEES_ALL);
    return {
      leader: this.leaderOf(rounds),
      ...this.layoutOf(rounds),
      events,
      winner: round.winner,
      points: [],
      handsLeft: [],
    };
  }

  record(round: number): RoundRecord {
    const { log, ...outcome } = this.finishedRounds()[round];
    return { leader: this.leaderOf(round), ...this.layoutOf(round), events: eventsOf(log, SEES_ALL), ...outcome };
  }

  private beginRound(): void {
    if (this.opening && this.rounds === 0) layOut(this.round, this.opening);
    else this.deal.dealInto(this.round, this.rounds);
    this.stockAtStart = this.round.stockSize;
    this.round.begin(this.leaderOf(this.rounds));
  }

  private layoutOf(round: number): Layout {
    return this.opening && round === 0 ? this.opening : this.deal.layout(round);
  }

  private replay(index: number): FinishedRound {
    const log = this.round.log.slice(index === 0 ? 0 : this.logEnds[index - 1], this.logEnds[index]);
    const round = new Round(this.tables);
    layOut(round, this.layoutOf(index));
    round.begin(this.leaderOf(index));
    for (const entry of log) if (kindIn(entry) === LEAD || kindIn(entry) === FOLLOW) round.play(cardIn(entry));
    const seats = Array.from(this.totals.keys());
    return {
      log,
      winner: round.winner,
      points: seats.map((seat) => round.points(seat)),
      handsLeft: seats.map((seat) => listHand(round.hands, seat)),
    };
  }

  private rank(): void {
    const { totals } = this;
    const { players, winnerCollects } = this.tables;
    let lowest = totals[0];
    let highest = totals[0];
    for (let seat = 1; seat < players; seat++) {
      const total = totals[seat];
      lowest += (total - lowest) & ((total - lowest) >> 31);
      highest -= (highest - total) & ((highest - total) >> 31);
    }
    this.bestTotal = winnerCollects ? highest : lowest;
    this.worstTotal = winnerCollects ? lowest : highest;
    let winners = 0;
    let losers = 0;
    for (let seat = 0; seat < players; seat++) {
      winners += +(totals[seat] === this.bestTotal);
      losers += +(totals[seat] === this.worstTotal);
    }
    this.winUnits = (SHARE_UNITS / winners) | 0;
    this.lossUnits = (SHARE_UNITS / losers) | 0;
  }
}
