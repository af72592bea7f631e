import { InputError } from '../support/errors.js';
import { matchName, nameKey } from '../support/names.js';
import { parseWhole } from '../support/notation.js';
import { CARDS_PER_DECK, type Following, MAX_CARDS, MAX_PLAYERS, MAX_RESHUFFLES, MAX_TARGET } from './constants.js';

export type Follows = keyof typeof Following;

/** What holds for some cards, by their text, when one of `leads` is led. Those are text too, with spaces between. */
export interface ForLeads<Value> {
  readonly leads: string;
  readonly cards: Readonly<Record<string, Value>>;
}

/** What the functions of a variant's file gave. For any argument that is not here, the options decide. */
export interface Overrides {
  readonly points?: Readonly<Record<string, number>>;
  readonly follows?: readonly ForLeads<Follows>[];
  readonly strength?: readonly ForLeads<number>[];
  readonly total?: Readonly<Record<string, number>>;
}

export interface Rules extends RuleValues {
  readonly overrides?: Overrides;
}

/** By the key of each option. */
export interface RuleValues {
  readonly decks: 1 | 2;
  readonly handSize: number;
  readonly follow: 'suit-first' | 'suit-or-rank';
  readonly ace: 'high' | 'low';
  readonly maxDraws: number | 'unlimited';
  readonly scoring: 'penalty' | 'collect';
  readonly cardPoints: 'standard' | 'five-ten' | 'face';
  /** null: what `cardPoints` says. */
  readonly acePoints: number | null;
  readonly draw: 'until-playable' | 'one';
  readonly firstLead: 'player' | 'stock';
  readonly leader: 'rotate' | 'winner' | 'card';
  readonly target: number;
  /** null: play to `target`. */
  readonly rounds: number | null;
  readonly goal: 'not-lose' | 'win';
  readonly reshuffles: number;
  readonly boomBonus: number;
}

export const STANDARD_RULES: Rules = Object.freeze({
  decks: 1,
  handSize: 7,
  follow: 'suit-first',
  ace: 'high',
  maxDraws: 'unlimited',
  scoring: 'penalty',
  cardPoints: 'standard',
  acePoints: null,
  draw: 'until-playable',
  firstLead: 'player',
  leader: 'rotate',
  target: 100,
  rounds: null,
  goal: 'not-lose',
  reshuffles: 0,
  boomBonus: 0,
});

export const MIN_PLAYERS = 2;
const MAX_PLAYERS_ON_ONE_DECK = 7;

export interface RuleOption {
  readonly key: keyof RuleValues;
  readonly description: string;
  /** The words that the option takes, with the value of each. */
  readonly words: Readonly<Record<string, string | null>>;
  /** The whole numbers that it takes. */
  readonly range?: readonly [min: number, max: number];
}

const words = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));

export const RULE_OPTIONS: Readonly<Record<string, RuleOption>> = {
  decks: { key: 'decks', words: {}, range: [1, 2], description: 'One deck seats 2-7 players, two seat 2-12.' },
  'hand-size': { key: 'handSize', words: {}, range: [1, CARDS_PER_DECK], description: 'Cards dealt to each player.' },
  follow: {
    key: 'follow',
    words: words('suit-first', 'suit-or-rank'),
    description: 'Whether the led rank may be played while holding the led suit.',
  },
  ace: { key: 'ace', words: words('high', 'low'), description: "The ace's place in a trick." },
  'max-draws': {
    key: 'maxDraws',
    words: words('unlimited'),
    range: [0, 1_000_000],
    description: 'Unplayable cards drawn in a turn before passing.',
  },
  scoring: {
    key: 'scoring',
    words: words('penalty', 'collect'),
    description: "Each adds their own hand, or the round's winner adds all hands.",
  },
  'card-points': {
    key: 'cardPoints',
    words: words('standard', 'five-ten', 'face'),
    description: 'Pictures count 10; or 5 up to the nine, then 10; or J, Q, K 11 to 13.',
  },
  'ace-points': {
    key: 'acePoints',
    words: { unset: null },
    range: [1, 50],
    description: 'What an ace counts, whatever card-points says.',
  },
  draw: {
    key: 'draw',
    words: words('until-playable', 'one'),
    description: 'Draw until a card can be played, or keep one card and pass.',
  },
  'first-lead': {
    key: 'firstLead',
    words: words('player', 'stock'),
    description: "Whether a round's first lead is played, or turned up from the stock.",
  },
  leader: {
    key: 'leader',
    words: words('rotate', 'winner', 'card'),
    description: "Who plays first: each in turn, the last winner, or the turned-up card's seat.",
  },
  target: { key: 'target', words: {}, range: [1, MAX_TARGET], description: 'The total that ends a game.' },
  rounds: {
    key: 'rounds',
    words: { unset: null },
    range: [1, 10_000],
    description: 'Play this many rounds and ignore the target.',
  },
  goal: { key: 'goal', words: words('not-lose', 'win'), description: 'What players play for, and standings rank by.' },
  reshuffles: {
    key: 'reshuffles',
    words: {},
    range: [0, MAX_RESHUFFLES],
    description: 'How often in a round the finished tricks may become a new stock.',
  },
  'boom-bonus': {
    key: 'boomBonus',
    words: {},
    range: [0, 100],
    description: "What a round's winner takes off their total, or under collect adds.",
  },
};

/** The rules at one table size. Equal ones are one object. */
export interface TableRules {
  readonly rules: Rules;
  readonly players: number;
}

const tables = new Map<string, TableRules>();

export function tableRulesOf(given: Rules, players: number): TableRules {
  // Words that came from another thread are compared letter by letter; with those of the table, V8 compares addresses.
  const values = Object.values(RULE_OPTIONS).map(({ key, words }) => [key, words[String(given[key])] ?? given[key]]);
  const overrides = JSON.stringify(given.overrides);
  const id = `${players} ${values} ${overrides}`;
  if (overrides && !tables.has(id)) values.push(['overrides', JSON.parse(overrides, (_, part) => Object.freeze(part))]);
  const table = tables.get(id) ?? { rules: Object.freeze(Object.fromEntries(values)), players };
  tables.set(id, table);
  return table;
}

/** The most cards that one turn takes from the stock. */
export function drawLimitOf({ draw, maxDraws }: Rules): number {
  return Math.min(maxDraws === 'unlimited' ? MAX_CARDS : maxDraws, draw === 'one' ? 1 : MAX_CARDS);
}

/** `rules` with one option changed, both given as a user writes them. */
export function withOption(rules: Rules, nameText: string, valueText: string): Rules {
  const name = matchName(nameText, Object.keys(RULE_OPTIONS), 'option');
  return Object.freeze({ ...rules, [RULE_OPTIONS[name].key]: parseValue(name, valueText) });
}

/** As a user writes it. */
export function optionValue(rules: Rules, name: string): string {
  return String(rules[RULE_OPTIONS[name].key] ?? 'unset');
}

/** For rules that come from a file or another machine: whether they are every option, each with a value that it takes. */
export function areRuleValues(rules: unknown): rules is RuleValues {
  const options = Object.values(RULE_OPTIONS);
  const fits = ({ key, words, range }: RuleOption): boolean => {
    const value = Object(rules)[key];
    const inRange = range !== undefined && Number.isInteger(value) && value >= range[0] && value <= range[1];
    return inRange || Object.values(words).includes(value);
  };
  return options.every(fits) && Object.keys(rules as Rules).length === options.length;
}

/** The options in which `rules` differ from the standard ones, each as `hand-size=5`. */
export function changedOptions(rules: Rules): string[] {
  const changed = Object.entries(RULE_OPTIONS).filter(([, { key }]) => rules[key] !== STANDARD_RULES[key]);
  return changed.map(([name]) => `${name}=${optionValue(rules, name)}`);
}

function parseValue(name: string, text: string): string | number | null {
  const { words, range } = RULE_OPTIONS[name];
  const names = Object.keys(words);
  const isWord = !range || (names.length > 0 && /^\p{L}/u.test(nameKey(text)));
  return isWord ? words[matchName(text, names, `${name} value`)] : parseWhole(text, `The option ${name}`, ...range);
}

/** The others' mean points minus the seat's own, turned round under `collect`. */
export function marginOf(points: readonly number[], seat: number, { scoring }: Rules): number {
  const others = points.reduce((sum, added) => sum + added, -points[seat]) / (points.length - 1);
  return scoring === 'collect' ? points[seat] - others : others - points[seat];
}

/** How many players the decks seat, whatever the hand size. */
export function maxPlayers(rules: Rules): number {
  return rules.decks === 1 ? MAX_PLAYERS_ON_ONE_DECK : MAX_PLAYERS;
}

/** Why `players` cannot play under `rules`, with the fix; undefined if they can. */
export function seatingProblem(rules: Rules, players: number): string | undefined {
  if (!Number.isInteger(players) || players < MIN_PLAYERS || players > MAX_PLAYERS) {
    return `Go Boom takes ${MIN_PLAYERS} to ${MAX_PLAYERS} players, not ${players}.`;
  }
  if (players > maxPlayers(rules)) {
    return `One deck seats at most ${maxPlayers(rules)} players, not ${players}. Use the double-deck variant.`;
  }
  if (rules.leader === 'card' && rules.firstLead !== 'stock') {
    return 'With leader=card the turned-up card says who plays first, so it needs first-lead=stock.';
  }
  const cards = rules.decks * CARDS_PER_DECK;
  const turnedUp = rules.firstLead === 'stock' ? 1 : 0;
  const needed = players * rules.handSize + turnedUp;
  if (needed > cards) {
    const fix = `hand-size=${Math.floor((cards - turnedUp) / players)} or less`;
    return (
      `${players} hands of ${rules.handSize}${turnedUp ? ' and a turned-up card' : ''} need ${needed} cards, ` +
      `but there are ${cards}. Use ${fix}${rules.decks === 1 ? ', or the double-deck variant' : ''}.`
    );
  }
  return undefined;
}

export function cellName({ variant, players }: { variant: string; players: number }): string {
  return `${variant}, ${players} players`;
}

/** Thrown in a game whose totals do not get on to the target. */
export class EndlessGame extends InputError {}

/** Such as "the chance of winning the game". */
export function goalWords({ goal }: Rules): string {
  return `chance of ${goal === 'win' ? 'winning' : 'not losing'} the game`;
}
