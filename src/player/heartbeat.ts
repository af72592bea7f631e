import { type Card, DECK } from '../engine/cards.js';
import * as constants from '../engine/constants.js';
import * as referee from '../engine/referee.js';
import { RunError } from '../support/errors.js';
import { type Call, type Hook, PHASES, type Phase } from './fault.js';
import { ProgramWait } from './program-wait.js';

const { MAX_PLAYERS, SHOWN_LENGTH, Shown } = constants;
const { legal: LEGAL, hand: HAND, twins: TWINS, round: ROUND } = Shown;
const { copyShownChoice } = referee;

// Offsets in 32-bit words. What the referee last showed comes first.
const GAME = 2 * SHOWN_LENGTH;
const BEAT = GAME + 2;
const JOB = BEAT + 1;
const WAITING = JOB + 1;
const ENDING = WAITING + 1;
const LINEUP = ENDING + 1;
const WORDS = LINEUP + MAX_PLAYERS;

// A beat is `count << 8 | phase << 4 | seat`.
const phaseBits = (phase: Phase): number => PHASES.indexOf(phase) << 4;
const IN_CHOOSE = phaseBits('choose');
const IN_MEMORY = phaseBits('memory');

/** Shared memory through which a watchdog sees what a thread is doing, even while a plugin there loops for ever. */
export class Heartbeat {
  /** It lies last. Being mostly unwritten, it takes little memory, and keeps two threads' buffers from sharing a cache line. */
  readonly programWait: ProgramWait;
  private readonly shown: BigInt64Array;
  private readonly words: Int32Array;
  private readonly game: Float64Array;
  private count = 0;

  constructor(readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(WORDS * 4 + ProgramWait.BYTES)) {
    this.programWait = new ProgramWait(buffer, WORDS * 4);
    this.words = new Int32Array(buffer);
    this.game = new Float64Array(buffer, 4 * GAME, 1);
    this.shown = new BigInt64Array(buffer, 0, SHOWN_LENGTH);
  }

  /** Changes whenever the thread gets on. */
  get beat(): number {
    return Atomics.load(this.words, BEAT);
  }

  /** The number of the job that the thread has; 0 if it has none. */
  get job(): number {
    return Atomics.load(this.words, JOB);
  }

  set job(id: number) {
    Atomics.store(this.words, JOB, id);
  }

  /** Whether the thread waits for its output to be read, or for an environment's next request. */
  get waiting(): boolean {
    return Atomics.load(this.words, WAITING) === 1;
  }

  set waiting(waiting: boolean) {
    Atomics.store(this.words, WAITING, +waiting);
  }

  /** Whether the thread is about to be ended, and so must begin no setup and no game. */
  get isEnding(): boolean {
    return Atomics.load(this.words, ENDING) === 1;
  }

  set isEnding(isEnding: boolean) {
    Atomics.store(this.words, ENDING, +isEnding);
  }

  /** The last call into a strategy. At rest, only what a plugin left running can hold the thread. */
  call(): Call {
    const { words, beat } = this;
    const phase = PHASES[(beat >> 4) & 15];
    const seat = beat & 15;
    if (phase === 'background') return { phase };
    const strategy = words[LINEUP + seat];
    if (phase === 'module' || phase === 'setup' || phase === 'teardown') return { strategy, phase };
    const position = { game: this.game[0], seat, round: 0, hand: [], legal: [] };
    if (phase === 'memory') return { strategy, phase, position };
    const round = Number(this.shown[ROUND]);
    if (phase !== 'choose') return { strategy, phase, position: { ...position, round } };
    const hand = [...this.cardsAt(HAND), ...this.cardsAt(TWINS)].sort((a, b) => a - b);
    return {
      strategy,
      phase,
      position: { ...position, round, hand, legal: this.cardsAt(LEGAL) },
    };
  }

  markLoading(strategy: number, phase: 'module' | 'setup' | 'teardown'): void {
    this.markSeat(0, strategy);
    this.tick(phaseBits(phase));
  }

  /** Throws if the thread is ending. */
  markGame(game: number): void {
    if (this.words[ENDING] === 1) refuseWork();
    this.game[0] = game;
  }

  markSeat(seat: number, strategy: number): void {
    this.words[LINEUP + seat] = strategy;
  }

  markMemory(seat: number): void {
    this.tick(IN_MEMORY | seat);
  }

  markChoice(seat: number): void {
    copyShownChoice(this.shown);
    this.tick(IN_CHOOSE | seat);
  }

  markHook(hook: Hook, seat: number, round: number): void {
    this.shown[ROUND] = BigInt(round);
    this.tick(phaseBits(hook) | seat);
  }

  /** No strategy is being called. */
  rest(): void {
    this.tick(0);
  }

  private cardsAt(index: number): Card[] {
    return DECK.filter((card) => (this.shown[index] >> BigInt(card)) & 1n);
  }

  private tick(phaseAndSeat: number): void {
    this.count = (this.count + 1) & 0x3fffff;
    this.words[BEAT] = (this.count << 8) | phaseAndSeat;
  }
}

/** Ends a job whose thread is ending. Nobody waits for its answer. */
export function refuseWork(): never {
  throw new RunError('The worker is ending.');
}
