import { matchName, nameKey } from '../support/names.js';
import { parseWhole } from '../support/notation.js';
import { CARDS_PER_DECK, MAX_CARDS, MAX_PLAYERS, MAX_TARGET } from './constants.js';

export interface Rules {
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
});

export const MIN_PLAYERS = 2;
const MAX_PLAYERS_ON_ONE_DECK = 7;

export interface RuleOption {
  readonly key: keyof Rules;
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
  const id = `${players} ${values}`;
  const table = tables.get(id) ?? { rules: Object.freeze(Object.fromEntries(values)), players };
  tables.set(id, table);
  return table;
}

/** The values of the variables of assembly/rules.ts. */
export function engineRules({ rules, players }: TableRules): Record<string, number | boolean> {
  const drawLimit = rules.maxDraws === 'unlimited' ? MAX_CARDS : rules.maxDraws;
  return {
    players,
    decks: rules.decks,
    handSize: rules.handSize,
    rankAlwaysLegal: rules.follow === 'suit-or-rank',
    maxDraws: Math.min(drawLimit, rules.draw === 'one' ? 1 : MAX_CARDS),
    playsDrawnCard: rules.draw === 'until-playable',
    turnsUpLead: rules.firstLead === 'stock',
    winnerLeads: rules.leader === 'winner',
    cardPicksLeader: rules.leader === 'card',
    winnerCollects: rules.scoring === 'collect',
    target: rules.target,
    fixedRounds: rules.rounds ?? 0,
    playsToWin: rules.goal === 'win',
  };
}

/** `rules` with one option changed, both given as a user writes them. */
export function withOption(rules: Rules, nameText: string, valueText: string): Rules {
  const name = matchName(nameText, Object.keys(RULE_OPTIONS), 'option');
  return Object.freeze({ ...rules, [RULE_OPTIONS[name].key]: parseValue(name, valueText) });
}

/** An option's value in `rules`, as `hand-size=7`. */
export function formatOption(rules: Rules, nameText: string): string {
  const name = matchName(nameText, Object.keys(RULE_OPTIONS), 'option');
  return `${name}=${rules[RULE_OPTIONS[name].key] ?? 'unset'}`;
}

/** For rules that come from a file or another machine: whether they are every option, each with a value that it takes. */
export function isRules(rules: unknown): rules is Rules {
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
  return changed.map(([name]) => formatOption(rules, name));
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
