// One game as the user may see it. The referee runs on to their next real choice, so this holds back all that follows
// a turn of theirs, even a forced one, or a round's end, until they have taken it.
import { EventEmitter, once } from 'node:events';
import { formatCard, parseCard } from '../../engine/cards.js';
import type { RoundRecord } from '../../engine/records.js';
import { InputError } from '../../support/errors.js';
import {
  type LiveAction,
  type LiveState,
  type ShownGame,
  type ShownRound,
  type ShownVerdict,
  USER_SEAT,
} from '../../table/data.js';
import { knownTo } from '../../table/known.js';
import { shownRound } from '../../table/shown.js';
import { shownVerdict } from '../judge/shown-verdict.js';
import type { FinishedGame, GameAnswer, GameNews } from './game-job.js';

/** A decision of the user's, at which the referee waits. */
interface OpenChoice {
  readonly legal: readonly string[];
  readonly isLead: boolean;
  readonly round: number;
  readonly event: number;
  card?: string;
  wantsHint?: boolean;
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
  /** With nothing hidden, and as far as the referee has got. */
  private rounds: ShownRound[] = [];
  /** By round. */
  private readonly verdicts: Record<number, ShownVerdict>[] = [];
  private choice: OpenChoice | undefined;
  private ending: ShownGame['ending'];
  private fault: string | undefined;
  private isStopped = false;
  private readonly answers = new EventEmitter();
  /** The round that the user is in, and how many of its events lie before their next turn at least. */
  private round = 0;
  private taken = 0;

  constructor(
    readonly number: number,
    private readonly labels: readonly string[],
  ) {}

  get isDealt(): boolean {
    return this.rounds.length > 0;
  }

  /** Takes in the referee's news at once, and answers when it can. */
  async hear(news: GameNews): Promise<GameAnswer> {
    if (this.isStopped) return 'stop';
    if ('rounds' in news) {
      this.update(news.rounds);
      const round = news.rounds.length - 1;
      const event = news.rounds[round].events.length;
      this.choice = news.choice && { ...news.choice, legal: news.choice.legal.map(formatCard), round, event };
      return 'go on';
    }
    const choice = this.choice as OpenChoice;
    this.verdicts[choice.round] = { ...this.verdicts[choice.round], [choice.event]: shownVerdict(news.judgement) };
    return choice.card ? parseCard(choice.card) : (await once(this.answers, 'answer'))[0];
  }

  finish({ rounds, ending }: NonNullable<FinishedGame>): void {
    this.update(rounds);
    this.ending = ending;
  }

  fail(fault: string): void {
    this.fault = fault;
    this.choice = undefined;
  }

  stop(): void {
    this.isStopped = true;
    this.answers.emit('answer', 'stop');
  }

  /** All that the page is ever sent. */
  state(): Omit<LiveState, 'step'> {
    const { count, awaited, legal, choice } = this.standing();
    const isOver = awaited === 'nothing';
    const rounds = this.rounds.slice(0, this.round + 1).map((round, index) => {
      const verdicts = (isOver && this.verdicts[index]) || {};
      return knownTo(USER_SEAT, { ...round, verdicts }, index === this.round ? count : undefined);
    });
    const outcome = isOver && { ending: this.isStopped ? undefined : this.ending, fault: this.fault };
    const hint = choice?.wantsHint ? this.verdicts[choice.round]?.[choice.event] : undefined;
    return { game: { number: this.number, labels: this.labels, rounds, ...outcome }, awaited, legal, hint };
  }

  /** Throws an InputError if that is not the user's to do now. */
  act(request: LiveAction): void {
    const { count, awaited, legal, choice } = this.standing();
    const { action } = request;
    if (action === 'hint' && choice) choice.wantsHint = true;
    else if (action === 'hint' && awaited === 'card') throw new InputError(`Your only legal card is ${legal[0]}.`);
    else if (action !== awaited) throw new InputError(`Not now: ${DUTIES[awaited]}.`);
    else if (action === 'next-round') [this.round, this.taken] = [this.round + 1, 0];
    else {
      if (request.action === 'card') this.play(formatCard(parseCard(request.card)), legal, choice);
      const { events } = this.rounds[this.round];
      this.taken = events.findIndex(({ type }, index) => index >= count && type !== 'draw') + 1;
    }
  }

  private play(card: string, legal: readonly string[], choice?: OpenChoice): void {
    if (!legal.includes(card)) throw new InputError(`${card} cannot be played now. You may play ${legal.join(', ')}.`);
    if (!choice) return;
    choice.card = card;
    this.answers.emit('answer', parseCard(card));
    // The referee's next news may be a while.
    const round = this.rounds[this.round];
    const event = { type: choice.isLead ? 'lead' : 'follow', seat: USER_SEAT, card } as const;
    this.rounds[this.round] = { ...round, events: [...round.events, event] };
  }

  private update(rounds: readonly RoundRecord[]): void {
    this.rounds = rounds.map((round) => shownRound(round));
  }

  private standing(): Standing {
    const { events, result } = this.rounds[this.round];
    const turn = events.findIndex(
      ({ type, seat }, index) => index >= this.taken && seat === USER_SEAT && type !== 'turn-up',
    );
    const count = turn < 0 ? events.length : turn;
    const withoutCard = (awaited: Standing['awaited']): Standing => ({ count, awaited, legal: [] });
    if (this.isStopped) return withoutCard(this.fault ? 'nothing' : 'strategy');
    if (turn >= 0) {
      const { type, card } = events[turn];
      return type === 'draw' || type === 'pass'
        ? withoutCard(type)
        : { count, awaited: 'card', legal: [card as string] };
    }
    if (result && this.round + 1 < this.rounds.length) return withoutCard('next-round');
    const { choice } = this;
    if (choice && !choice.card) return { count, awaited: 'card', legal: choice.legal, choice };
    return withoutCard(this.ending || this.fault ? 'nothing' : 'strategy');
  }
}
