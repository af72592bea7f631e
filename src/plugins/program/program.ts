// Our side of the protocol in docs/reference/programs.md.

import { isDeepStrictEqual } from 'node:util';
import { type Card, DECK, formatCard } from '../../engine/cards.js';
import { MAX_PLAYERS } from '../../engine/constants.js';
import type { PastRound } from '../../engine/records.js';
import type { Rules } from '../../engine/rules.js';
import { View } from '../../engine/view.js';
import { JSON_MEMBERS, pastRoundJson } from '../../engine/view-json.js';
import { FaultError, loadError } from '../../player/fault.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import type { ProgramWait } from '../../player/program-wait.js';
import type { RecordValueAt } from '../../player/recorder.js';
import type { Context, Params, Strategy } from '../../player/strategy.js';
import { shortPath } from '../../support/paths.js';
import { quoted } from '../../support/text.js';
import type { LoadedProgram, LoadedSource } from '../strategy-ref.js';
import { isPythonFile } from '../strategy-ref.js';
import { readProgram } from './files.js';
import { type Answer, locationIn, ProgramProcess } from './program-process.js';

/** `sent` are the past rounds that the seat has been given as `newRounds`. */
export type ReadMember = (view: View, sent: PastRound[]) => unknown;

export const VIEW_MEMBERS: ReadonlyMap<string, ReadMember> = new Map(
  Object.entries<ReadMember>({
    ...JSON_MEMBERS,
    ledCard: ({ ledCard }) => (ledCard === undefined ? null : formatCard(ledCard)),
    winningSeat: ({ winningSeat }) => winningSeat ?? null,
    seatsAfter: ({ seatsAfter }) => seatsAfter,
    wouldTop: (view) => DECK.filter((card) => view.wouldTop(card)).map(formatCard),
    cannotBe: (view) => view.handSizes.map((_, seat) => view.cannotBe(seat).map((cards) => cards.map(formatCard))),
    features: ({ features }) => features,
    observation: View.observationOf,
    newRounds({ pastRounds }, sent) {
      // A judge is shown positions that need not follow from each other.
      if (pastRounds[sent.length - 1] !== sent.at(-1)) sent.length = 0;
      const [from, rounds] = [sent.length, pastRounds.slice(sent.length)];
      for (const round of rounds) sent.push(round);
      return { from, rounds: rounds.map(pastRoundJson) };
    },
  }),
);

const PROTOCOL = 1;
const SEEDS = 2 ** 32;
const CARDS = new Map(DECK.map((card) => [formatCard(card), card]));
const ALWAYS_SENT = ['legal', 'seat'];

/** Stands for one seat in one game. */
export interface SeatInGame {
  readonly seat: number;
  readonly rules: Rules;
  /** Only in an environment, where several games are under way at once. */
  readonly table?: number;
}

export type ProgramContext = Context<Record<never, never>, SeatInGame, Program>;

interface Message {
  readonly type: string;
  readonly [member: string]: unknown;
}

/** A program that is kept running. If play goes on after a fault that ended its process, it gets a new one. */
export class Program {
  hello: Answer = {};
  /** The types of message, beyond `hello` and `choose`, that it answers. */
  answers: readonly string[] = [];
  /** Those that it is not sent. */
  ignores: readonly string[] = [];
  #process!: ProgramProcess;
  #params: Params | undefined;
  #members = new Map<string, ReadMember>();
  /** By table and seat: the game that it was last told of. */
  #seats: { game: SeatInGame; sent: PastRound[] }[] = [];
  /** By name: the place that a record last gave. */
  readonly #recordLocations = new Map<unknown, string>();

  readonly #isPython: boolean;

  /** Starts it, in the process of an instance that plays no more, if given. This and all calls throw a FaultError. */
  constructor(
    private readonly source: LoadedProgram,
    private readonly wait: ProgramWait,
    before?: Program,
  ) {
    this.#isPython = isPythonFile(source.path);
    this.#start(before ? before.#process : undefined);
  }

  /** Python loads the bot's own files anew at each `hello`, and keeps its libraries, which are slow to import. */
  canBeReplacedBy(source: LoadedSource): boolean {
    const isReusable = this.#isPython && this.#process.isOpen && !this.answers.includes('teardown');
    return isReusable && isDeepStrictEqual(source, this.source);
  }

  get isSetUp(): boolean {
    return this.#params !== undefined;
  }

  setUp(params: Params): void {
    this.#params = params;
    this.#tell({ type: 'setup', params });
  }

  choose(view: View, context: ProgramContext): Card {
    const answer = this.#show('choose', view, context);
    const card = CARDS.get(answer.card as string);
    if (!('card' in answer)) this.#refuse(answer, 'no "card" (answer only hello and choose, with one line each)');
    // It may be a second answer to the last question, and the program would stay one behind. Python's runner cannot.
    if (!this.#isPython && !view.legal.includes(card as Card)) this.#process.kill();
    if (card !== undefined) return card;
    const detail = `${JSON.stringify(answer.card).slice(0, 200)}, which is not a card (take one of the legal cards)`;
    throw new FaultError({ kind: 'illegal', detail });
  }

  rate(view: View, context: ProgramContext): number[] {
    return this.#show('rate', view, context).ratings as number[];
  }

  tellSeat(message: Message & { readonly totals: readonly number[] }, context: ProgramContext): void {
    this.#enter(context, message.totals.length);
    this.#tell({ ...message, table: context.memory.table }, context);
    // The next question may be long in coming.
    if (message.type === 'gameEnd') this.#process.flush();
  }

  async tearDown(): Promise<void> {
    try {
      if (this.#process.isOpen) this.#tell({ type: 'teardown' });
    } finally {
      if (this.#process.isOpen) await this.#process.close();
    }
  }

  #start(process?: ProgramProcess): void {
    const { path, digest } = this.source;
    // Each process reads the files anew, and the games of two versions must not be mixed.
    if (readProgram(path).source.digest !== digest) {
      throw loadError(shortPath(path), 'It was edited after the command began. Restore it, or start again.');
    }
    this.#process = process ?? new ProgramProcess(path, this.wait);
    this.#seats = [];
    this.hello = this.#ask({ type: 'hello', protocol: PROTOCOL });
    this.answers = this.#listed('answers') ?? [];
    this.ignores = this.#listed('ignores') ?? [];
    this.#members = new Map();
    for (const name of [...ALWAYS_SENT, ...(this.#listed('view') ?? Object.keys(JSON_MEMBERS))]) this.#addMember(name);
    if (this.#params) this.setUp(this.#params);
  }

  #listed(key: string): string[] | undefined {
    const list = this.hello[key];
    if (list === undefined || (Array.isArray(list) && list.every((item) => typeof item === 'string'))) return list;
    return this.#refuse(this.hello, `no list of names as its "${key}"`);
  }

  #addMember(name: string): ReadMember {
    const read = VIEW_MEMBERS.get(name);
    if (!read) {
      const names = [...VIEW_MEMBERS.keys()].join(', ');
      return this.#process.refuse(`a request for ${quoted(name)}, but a view has only ${names}`);
    }
    this.#members.set(name, read);
    return read;
  }

  /** The seed comes from the seat's stream, which only a context has, so a game starts with its first message. */
  #enter(context: ProgramContext, players: number): PastRound[] {
    if (!this.#process.isOpen) this.#start();
    const { memory, params, rng } = context;
    const { seat, rules, table } = memory;
    const place = (table ?? 0) * MAX_PLAYERS + seat;
    if (this.#seats[place]?.game === memory) return this.#seats[place].sent;
    this.#tell({ type: 'gameStart', seat, players, seed: rng.below(SEEDS), params, rules, table }, context);
    this.#seats[place] = { game: memory, sent: [] };
    return this.#seats[place].sent;
  }

  #show(type: string, view: View, context: ProgramContext): Answer {
    const sent = this.#enter(context, view.players);
    const message: { type: string; [member: string]: unknown } = { type };
    for (const [name, read] of this.#members) message[name] = read(view, sent);
    message.table = context.memory.table;
    let answer = this.#ask(message, context);
    while (typeof answer.ask === 'string') {
      answer = this.#ask({ type: 'view', [answer.ask]: this.#addMember(answer.ask)(view, sent) }, context);
    }
    return answer;
  }

  #tell(message: Message, context?: ProgramContext): void {
    if (this.answers.includes(message.type)) this.#ask(message, context);
    else if (!this.ignores.includes(message.type)) this.#process.tell(message);
  }

  #ask(message: Message, context?: ProgramContext): Answer {
    const answer = this.#process.ask(message);
    const { records, error, kind } = answer;
    if (records !== undefined && !Array.isArray(records)) this.#refuse(answer, 'no list as its "records"');
    for (const record of records ?? []) this.#record(record ?? {}, context?.record);
    if (error === undefined || error === null) return answer;
    const location = locationIn(answer);
    throw new FaultError({
      kind: kind === 'load' || kind === 'ended' ? kind : 'threw',
      detail: String(error),
      location,
    });
  }

  /** `record` checks the types. */
  #record(call: Answer, record: RecordValueAt | undefined): void {
    const location = locationIn(call) ?? this.#recordLocations.get(call.name);
    if (location) this.#recordLocations.set(call.name, location);
    try {
      record?.(call.name as string, call.value as number, (call.by ?? undefined) as string | undefined, location);
    } catch (error) {
      throw new FaultError({ kind: 'threw', detail: String(error), location });
    }
  }

  #refuse(answer: Answer, lack: string): never {
    return this.#process.refuse(`${JSON.stringify(answer).slice(0, 200)}, which has ${lack}`);
  }
}

/** Starts the program, since only its answer to `hello` tells which hooks it has. Throws a FaultError. */
export function programStrategy(source: LoadedProgram, { programWait }: Heartbeat, before?: Program): Strategy {
  const first = new Program(source, programWait, before);
  const isSent = (type: string): true | undefined => !first.ignores.includes(type) || undefined;
  const strategy: Strategy<Record<never, never>, SeatInGame, Program> = {
    ...declarationIn(first, source),
    setup(params) {
      const program = first.isSetUp ? new Program(source, programWait) : first;
      program.setUp(params);
      return program;
    },
    memory: (start) => start,
    choose: (view, context) => context.shared.choose(view, context),
    rate: first.answers.includes('rate') ? (view, context) => context.shared.rate(view, context) : undefined,
    onRoundEnd:
      isSent('roundEnd') &&
      (({ seat, totals, ...round }, context) =>
        context.shared.tellSeat({ type: 'roundEnd', seat, totals, ...pastRoundJson(round) }, context)),
    onGameEnd: isSent('gameEnd') && ((game, context) => context.shared.tellSeat({ type: 'gameEnd', ...game }, context)),
    teardown: (program) => program.tearDown(),
  };
  return strategy as Strategy;
}

/** Not yet checked. Some languages write null for what is left out. */
function declarationIn({ hello }: Program, { path }: LoadedProgram): Pick<Strategy, 'name' | 'description' | 'params'> {
  const { name, description, params } = hello as Partial<Strategy>;
  if (typeof name !== 'string' || name.trim() === '') {
    throw loadError(shortPath(path), 'Its name must be text, as in {"name":"mine"} for the answer to hello.');
  }
  return { name, description: description ?? undefined, params: params ?? undefined };
}
