import { follows, type ModelRules, points, strength, without } from './cards.js';

export interface ModelEvent {
  type: 'lead' | 'follow' | 'draw' | 'pass' | 'turn-up' | 'reshuffle';
  seat: number;
  card?: string;
  stock?: string[];
}

/** The stock's top card comes first. */
export interface ModelDeal {
  leader: number;
  hands: string[][];
  stock: string[];
  /** The stock that the round's nth reshuffle, from 1, makes of these cards. Default: they stay as they were played. */
  reshuffled?(cards: string[], number: number): string[];
}

export class ModelRound {
  hands: string[][];
  stock: string[];
  turn: number;
  trick: { seat: number; card: string }[] = [];
  /** The cards of the finished tricks that are out of play. */
  finished: string[] = [];
  events: ModelEvent[] = [];
  winner: number | undefined;
  /** The turns with two or more distinct legal cards. */
  choices = 0;

  constructor(
    readonly rules: ModelRules,
    readonly deal: ModelDeal,
  ) {
    this.hands = deal.hands.map((hand) => [...hand]);
    this.stock = [...deal.stock];
    this.turn = deal.leader;
    if (rules.firstLead === 'stock') this.turnUp();
  }

  get over() {
    return this.winner !== undefined;
  }

  /** The distinct cards that the player to move may play. */
  get legal() {
    const hand = [...new Set(this.hands[this.turn])];
    if (this.trick.length === 0) return hand;
    const duty = hand.some((card) => this.follows(card) === 'first') ? 'first' : 'second';
    return hand.filter((card) => [duty, 'always'].includes(this.follows(card)));
  }

  get isTurnedUp() {
    return this.rules.firstLead === 'stock' && this.count('lead') === 0 && this.trick.length > 0;
  }

  /** The seat that has the first turn in this trick. */
  get opener() {
    return this.isTurnedUp ? this.deal.leader : (this.trick[0]?.seat ?? this.turn);
  }

  /** The strongest card that a player has played to this trick, if any has a strength. */
  get topPlay() {
    const plays = this.trick.slice(this.isTurnedUp ? 1 : 0).filter(({ card }) => this.strength(card) > 0);
    return plays.toSorted((a, b) => this.strength(b.card) - this.strength(a.card)).at(0);
  }

  strength(card: string) {
    return strength(card, this.trick[0].card, this.rules);
  }

  get winningSeat() {
    return this.topPlay?.seat ?? this.opener;
  }

  /** What each seat adds to its total. */
  get points() {
    const held = this.hands.map((hand) => hand.reduce((sum, card) => sum + points(card, this.rules), 0));
    if (this.rules.scoring === 'penalty') return held;
    return held.map((_, seat) => (seat === this.winner ? held.reduce((a, b) => a + b) : 0));
  }

  count(...types: ModelEvent['type'][]) {
    return this.events.filter((event) => types.includes(event.type)).length;
  }

  /** The events as `seat` saw them. */
  historyFor(seat: number): ModelEvent[] {
    return this.events.map((event) =>
      event.type === 'reshuffle' || (event.type === 'draw' && event.seat !== seat)
        ? { type: event.type, seat: event.seat }
        : event,
    );
  }

  /** Plays a card, and then every forced turn up to the next player who holds a legal card. */
  play(card: string) {
    if (this.over || !this.legal.includes(card)) throw new Error(`seat ${this.turn} may not play ${card}`);
    if (this.legal.length > 1) this.choices++;
    this.lay(card);
    if (this.hands[this.turn].length === 0) {
      this.winner = this.turn;
      return;
    }
    this.endTurn();
    this.makeForcedTurns();
  }

  private turnUp() {
    const seat = (this.turn + this.hands.length - 1) % this.hands.length;
    const card = this.stock.shift() as string;
    this.events.push({ type: 'turn-up', seat, card });
    this.trick.push({ seat, card });
    this.makeForcedTurns();
  }

  private makeForcedTurns() {
    for (; this.legal.length === 0; this.endTurn()) this.drawOrPass();
  }

  private follows(card: string) {
    return follows(card, this.trick[0].card, this.rules);
  }

  private lay(card: string) {
    const seat = this.turn;
    this.events.push({ type: this.trick.length === 0 ? 'lead' : 'follow', seat, card });
    this.trick.push({ seat, card });
    this.hands[seat] = without(this.hands[seat], [card]);
  }

  private drawOrPass() {
    const seat = this.turn;
    for (let kept = 0; kept !== this.rules.maxDraws; kept++) {
      if (this.stock.length === 0) this.reshuffle();
      if (this.stock.length === 0) break;
      const card = this.stock.shift() as string;
      this.hands[seat].push(card);
      this.events.push({ type: 'draw', seat, card });
      if (this.rules.draw === 'one') break;
      if (this.follows(card) !== 'never') return this.lay(card);
    }
    this.events.push({ type: 'pass', seat });
  }

  private reshuffle() {
    const number = this.count('reshuffle') + 1;
    if (number > this.rules.reshuffles || this.finished.length === 0) return;
    const stock = this.deal.reshuffled?.(this.finished, number) ?? this.finished;
    this.events.push({ type: 'reshuffle', seat: this.turn, stock });
    [this.stock, this.finished] = [[...stock], []];
  }

  private endTurn() {
    this.turn = (this.turn + 1) % this.hands.length;
    if (this.turn !== this.opener) return;
    this.turn = this.winningSeat;
    this.finished.push(...this.trick.map(({ card }) => card));
    this.trick = [];
  }
}

/** For a deal's `reshuffled`: these stocks in turn, and after them the cards as they were played. */
export const inTurn = (stocks: string[][]) => (cards: string[], number: number) => stocks[number - 1] ?? cards;

/** Plays the cards of `truth` on another deal. Gives the round if its player to move would have seen just the same. */
export function replayOn(deal: ModelDeal, truth: ModelRound) {
  const round = new ModelRound(truth.rules, deal);
  for (let at = 0; at < truth.events.length; at++) {
    const { type, seat, card, stock = [] } = truth.events[at];
    if (at === round.events.length) {
      if (round.over || type === 'draw' || !round.legal.includes(card as string)) return undefined;
      round.play(card as string);
    }
    const event = round.events[at];
    const hidden = type === 'draw' && seat !== truth.turn;
    if (event.type !== type || event.seat !== seat || (!hidden && event.card !== card)) return undefined;
    if (String(event.stock?.toSorted() ?? '') !== String(stock.toSorted())) return undefined;
  }
  return round.events.length === truth.events.length ? round : undefined;
}
