import type { Card } from './cards.js';
import type { Address } from './constants.js';
import * as constants from './constants.js';
import * as module from './module.js';
import type { Rng, Stream } from './random.js';
import type { TableRules } from './rules.js';
import { type Rules, STANDARD_RULES } from './rules.js';

// V8 reads an imported name anew at each use, but folds a module's own constants into the code.
const { engine, readBytes, setRules } = module;
const { NO_CARD, ROUND_SLOTS } = constants;

export const NOWHERE = 0;
const slotOwners: (Round | undefined)[] = new Array(ROUND_SLOTS).fill(undefined);
let nextSlot = 0;
let rulesInForce: TableRules | undefined;

const randomWord = (rng: Rng): number => (rng.float() * 0x1_0000_0000) | 0;

/**
 * A round of the engine's, owned by JavaScript. WebAssembly has no collector, so it lends its few slots in turn, and a
 * round that loses its slot keeps its bytes until it is next used. They are kept as a string, which V8 makes ten times
 * as fast as a typed array. A round trusts its caller with seats, and to play only legal cards.
 */
export class Round {
  /** The round of the real game, which has no slot. */
  protected static inPlay: Round | undefined;
  protected address: Address = NOWHERE;
  private saved = '';
  private savedStocks = '';

  constructor(
    public table: TableRules,
    protected before?: Round,
    /** In a sampled world: the one seat whose draws in past rounds are known. */
    readonly sampledBy?: number,
  ) {}

  /** The round that now lies at `address`, to keep. */
  static savedFrom(address: Address, table: TableRules, previous: Round | undefined): Round {
    const round = new Round(table, previous);
    round.save(address);
    return round;
  }

  /** The engine holds one set of rules at a time, and only a round under those has an address. */
  static useRules(table: TableRules): void {
    if (table === rulesInForce) return;
    for (const owner of [...slotOwners, Round.inPlay]) owner?.leave();
    slotOwners.fill(undefined);
    setRules(table);
    rulesInForce = table;
  }

  /** Those of the round that was last used. */
  static get lastRules(): Rules {
    return rulesInForce?.rules ?? STANDARD_RULES;
  }

  /** Where it lies, with its rules in force. Good until another round is used. */
  get at(): Address {
    return this.address || this.restore();
  }

  /** The game's last finished round. */
  get previous(): Round | undefined {
    return this.before;
  }

  /** How many of the game's rounds came before it. */
  get index(): number {
    return engine.words[(this.at + engine.INDEX) >> 2];
  }

  get turn(): number {
    return engine.bytes[this.at + engine.TURN];
  }

  /** NO_SEAT until it is over. */
  get winner(): number {
    return engine.bytes[this.at + engine.WINNER];
  }

  /** NO_CARD when the seat to move is to lead. */
  get lead(): Card {
    return engine.bytes[this.at + engine.LEAD];
  }

  get legalCount(): number {
    return engine.bytes[this.at + engine.LEGAL_COUNT];
  }

  legal(): Card[] {
    return readBytes(this.legalCount, this.at + engine.LEGAL_CARDS);
  }

  /** NO_CARD for anything but an index into the legal cards. */
  legalAt(index: number): Card {
    const { at } = this;
    const isIndex = (index & 63) === index && index < engine.bytes[at + engine.LEGAL_COUNT];
    return isIndex ? engine.bytes[at + engine.LEGAL_CARDS + index] : NO_CARD;
  }

  isLegal(value: unknown): value is Card {
    if (typeof value !== 'number' || (value & 63) !== value) return false;
    return ((engine.bytes[this.at + engine.LEGAL + (value >> 3)] >> (value & 7)) & 1) === 1;
  }

  hand(seat: number): Card[] {
    return readBytes(engine.listHand(engine.list, engine.handOf(this.at, seat)));
  }

  totalOf(seat: number): number {
    return engine.words[((this.at + engine.TOTALS) >> 2) + seat];
  }

  get totals(): number[] {
    return this.bySeat((seat) => this.totalOf(seat));
  }

  bySeat<Value>(valueAt: (seat: number) => Value): Value[] {
    const values: Value[] = [];
    for (let seat = 0; seat < this.table.players; seat++) values.push(valueAt(seat));
    return values;
  }

  /** Plays a card, then the forced draws and passes up to the next player who holds a legal card. */
  play(card: Card): void {
    engine.step(this.at, card);
  }

  /** Finishes the round with the legal card at `stream.below(legalCount)` each time. */
  playOut(stream: Stream): void {
    stream.copyTo(engine.words, engine.lentStream >> 2);
    engine.playOut(this.at);
    stream.copyFrom(engine.words, engine.lentStream >> 2);
  }

  copy(): Round {
    return this.copyTo(new Round(this.table, this.previous, this.sampledBy));
  }

  /** Starts a series of worlds for the seat to move. */
  startSeries(rng: Rng): void {
    if (typeof rng?.float !== 'function') throw new TypeError('Sampling needs the rng that choose is given.');
    const [a, b, c, d] = [randomWord(rng), randomWord(rng), randomWord(rng), randomWord(rng)];
    engine.startSeries(this.at, a, b, c, d);
  }

  /** The series' next world. */
  nextWorld(): Round {
    const world = new Round(this.table, this.previous, this.sampledBy ?? this.turn);
    engine.sample(world.takeSlot(), this.at);
    return world;
  }

  /** For the watchdog, should the seat to move never answer. */
  showChoice(): void {
    engine.showChoice(this.at, this.turn);
  }

  protected copyTo<Copy extends Round>(copy: Copy): Copy {
    // Taking a slot may cost this round its own.
    const target = copy.address || copy.takeSlot();
    engine.copyRound(target, this.at);
    engine.indexStock(target);
    return copy;
  }

  protected takeSlot(): Address {
    Round.useRules(this.table);
    slotOwners[nextSlot]?.leave();
    slotOwners[nextSlot] = this;
    this.address = engine.slotAt(nextSlot);
    nextSlot = (nextSlot + 1) % ROUND_SLOTS;
    return this.address;
  }

  /** Gives up its address. */
  protected leave(): void {
    this.save(this.address);
  }

  private save(address: Address): void {
    this.saved = (engine.bytes as Buffer).toString('latin1', address, engine.logEndOf(address));
    const [stocks, length] = [address + engine.LATER_STOCKS, engine.laterStockBytes(address)];
    this.savedStocks = length > 0 ? (engine.bytes as Buffer).toString('latin1', stocks, stocks + length) : '';
    this.address = NOWHERE;
  }

  protected restore(): Address {
    (engine.bytes as Buffer).write(this.saved, this.takeSlot(), 'latin1');
    if (this.savedStocks)
      (engine.bytes as Buffer).write(this.savedStocks, this.address + engine.LATER_STOCKS, 'latin1');
    engine.indexStock(this.address);
    return this.address;
  }
}
