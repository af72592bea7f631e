// One game as the user may see it. The engine runs on to their next real choice, so this holds back all that follows
// a turn of theirs, even a forced one, or a round's end, until they have taken it.

import { EventEmitter, once } from 'node:events';
import { followsOf } from '../../engine/card-rules.js';
import { type Card, formatCard, parseCard } from '../../engine/cards.js';
import type { Rules } from '../../engine/rules.js';
import type { Known } from '../../player/game-record.js';
import { withShortCards } from '../../support/card-text.js';
import { InputError } from '../../support/errors.js';
import {
  endsTurn,
  type LiveAction,
  type LiveState,
  opensTrick,
  type ShownGame,
  type ShownRound,
  type ShownVerdict,
  USER_SEAT,
} from '../../table/data.js';
import { knownTo } from '../../table/known.js';
import { shownRound, shownVerdict } from '../../table/shown.js';
import type { Pace } from './pace.js';
import type { Step } from './step-job.js';

/** A decision of the user's, at which the game waits. */
interface OpenChoice {
  readonly known: Known;
  readonly round: number;
  readonly event: number;
  answer?: Card;
  wantsHint?: boolean;
  hint?: ShownVerdict;
}

/** How many events of the user's round they may see, and what comes then. */
type Standing = Pick<LiveState, 'awaited' | 'legal'> & { readonly count: number; readonly choice?: OpenChoice };

const DUTIES = {
  card: 'you must play a card',
  draw: 'you must draw',
  pass: 'you must pass',
  'next-round': 'the round is over',
  strategy: 'it is not your turn',
  nothing: 'the game is over',
} as const;

export class LiveGame {
  /** With nothing hidden, and as far as the engine has got. */
  private rounds: ShownRound[] = [];
  /** By round. */
  private readonly verdicts: Record<number, ShownVerdict>[] = [];
  private choice: OpenChoice | undefined;
  private ending: ShownGame['ending'];
  private fault: string | undefined;
  luck: ShownGame['luck'];
  isStopped = false;
  private readonly answers = new EventEmitter();
  /** The round that the user is in, and how many of its events they have been shown. */
  private round = 0;
  private taken = 0;
  /** When the others began to play on from there. */
  private since = 0;

  constructor(
    readonly number: number,
    readonly labels: readonly string[],
    private readonly rules: Rules,
    private readonly pace: Pace,
  ) {}

  get isDealt(): boolean {
    return this.rounds.length > 0;
  }

  hear({ rounds, ending, choice: known, judgement }: Step): void {
    if (judgement) {
      const choice = this.choice as OpenChoice;
      const verdict = shownVerdict(judgement, choice.known.legal);
      // The judge's comes first. A hint is measured better, and takes its place.
      const judgeCard = this.verdicts[choice.round]?.[choice.event]?.best;
      if (judgeCard) choice.hint = judgeCard === verdict.best ? verdict : { ...verdict, judgeCard };
      this.verdicts[choice.round] = { ...this.verdicts[choice.round], [choice.event]: choice.hint ?? verdict };
      // The others have waited for the judge.
      if (choice.answer !== undefined) this.since = performance.now();
      return;
    }
    this.since ||= performance.now();
    const round = rounds.length - 1;
    this.rounds = rounds.map((one) => shownRound(one));
    this.ending = ending;
    this.choice = known && { known, round, event: rounds[round].events.length };
  }

  /** What the user wants at the open choice. It has no meaning if the game was stopped. */
  async usersMove(): Promise<Card | 'hint'> {
    const choice = this.choice as OpenChoice;
    while (choice.answer === undefined && (!choice.wantsHint || choice.hint) && !this.isStopped)
      await once(this.answers, 'answer');
    return choice.answer ?? 'hint';
  }

  fail(fault: string): void {
    this.fault = fault;
    this.choice = undefined;
  }

  stop(): void {
    // One that the user has seen end keeps its result.
    this.isStopped = !this.isDealt || this.standing().awaited !== 'nothing';
    this.answers.emit('answer');
  }

  /** All that the page is ever sent. */
  state(): Omit<LiveState, 'step'> {
    const { count, awaited, legal, choice } = this.standing();
    const isOver = awaited === 'nothing';
    const rounds = this.rounds.slice(0, this.round + 1).map((round, index) => {
      const verdicts = (isOver && this.verdicts[index]) || {};
      return knownTo(USER_SEAT, { ...round, verdicts }, index === this.round ? count : undefined);
    });
    const outcome = isOver && { ending: this.isStopped ? undefined : this.ending, fault: this.fault, luck: this.luck };
    const hint = choice?.hint;
    return { game: { number: this.number, labels: this.labels, rounds, ...outcome }, awaited, legal, hint };
  }

  /** Throws an InputError if that is not the user's to do now. */
  act(request: LiveAction): void {
    const { count, awaited, legal, choice } = this.standing();
    const { action } = request;
    if (action === 'hint' && choice) {
      choice.wantsHint = true;
      this.answers.emit('answer');
    } else if (action === 'hint' && awaited === 'card')
      throw new InputError(withShortCards(`Your only legal card is ${legal[0]}.`));
    else if (request.action === 'card' && /card|draw|pass/.test(awaited) && !legal.includes(request.card))
      throw new InputError(withShortCards(this.whyIllegal(parseCard(request.card), count, legal)));
    else if (action !== awaited) throw new InputError(`Not now: ${DUTIES[awaited]}.`);
    else if (action === 'next-round') [this.round, this.taken] = [this.round + 1, 0];
    else {
      if (request.action === 'card' && choice) this.play(request.card, choice);
      const { events } = this.rounds[this.round];
      this.taken = events.findIndex((event, index) => index >= count && endsTurn(event)) + 1;
    }
    if (action !== 'hint') this.since = performance.now();
  }

  private whyIllegal(card: Card, count: number, legal: readonly string[]): string {
    const { events } = this.rounds[this.round];
    const lead = events.slice(0, count).findLast(opensTrick)?.card;
    const rest = legal.length > 0 ? `You may play ${legal.join(', ')}.` : 'You hold no card that can.';
    const kind = lead && followsOf(card, parseCard(lead), this.rules);
    const reasons = this.rules.overrides?.follows
      ? { second: 'while you hold a first choice: see Rules', never: 'under these rules' }
      : { second: 'while you hold a card of its suit', never: 'because it has neither its suit nor its rank' };
    if (kind !== 'second' && kind !== 'never') return `You do not hold ${formatCard(card)}. ${rest}`;
    return `${formatCard(card)} cannot follow ${lead} ${reasons[kind]}. ${rest}`;
  }

  private play(card: string, choice: OpenChoice): void {
    choice.answer = parseCard(card);
    this.answers.emit('answer');
    // The judge may still be thinking.
    const round = this.rounds[this.round];
    const { trick, topping } = choice.known;
    const tops = topping.includes(parseCard(card)) || undefined;
    const event = { type: trick.length === 0 ? 'lead' : 'follow', seat: USER_SEAT, card, tops } as const;
    this.rounds[this.round] = { ...round, events: [...round.events, event] };
  }

  /** Shows those of the first `reached` events whose time has come. */
  private release(events: ShownRound['events'], reached: number): void {
    for (; this.taken < reached; this.taken++) {
      const { type, seat } = events[this.taken];
      const opensTurn = type !== 'turn-up' && (this.taken === 0 || endsTurn(events[this.taken - 1]));
      const due = this.since + (opensTurn ? this.pace.of(this.labels[seat]) : 0);
      if (due > performance.now()) return;
      this.since = due;
    }
  }

  private standing(): Standing {
    const { events, result } = this.rounds[this.round];
    const turn = events.findIndex(
      ({ type, seat }, index) => index >= this.taken && seat === USER_SEAT && type !== 'turn-up',
    );
    const reached = turn < 0 ? events.length : turn;
    this.release(events, reached);
    const count = this.taken;
    const withoutCard = (awaited: Standing['awaited']): Standing => ({ count, awaited, legal: [] });
    if (this.isStopped) return withoutCard(this.fault ? 'nothing' : 'strategy');
    if (count < reached) return withoutCard('strategy');
    if (turn >= 0) {
      const { type, card } = events[turn];
      if (type === 'lead' || type === 'follow') return { count, awaited: 'card', legal: [card as string] };
      return withoutCard(type === 'pass' ? type : 'draw');
    }
    if (result && this.round + 1 < this.rounds.length) return withoutCard('next-round');
    const { choice } = this;
    if (choice && choice.answer === undefined)
      return { count, awaited: 'card', legal: choice.known.legal.map(formatCard), choice };
    return withoutCard(this.ending || this.fault ? 'nothing' : 'strategy');
  }
}
