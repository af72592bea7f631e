// The model is a second, plain statement of docs/reference/rules.md. It shares no code with src/, and cards are text: '10C'.

export interface ModelRules {
  decks: 1 | 2;
  handSize: number;
  follow: 'suit-first' | 'suit-or-rank';
  ace: 'high' | 'low';
  maxDraws: number | 'unlimited';
  scoring: 'penalty' | 'collect';
  cardPoints: 'standard' | 'five-ten' | 'face';
  acePoints: number | null;
  draw: 'until-playable' | 'one';
  firstLead: 'player' | 'stock';
  leader: 'rotate' | 'winner' | 'card';
  target: number;
  rounds: number | null;
  goal: 'not-lose' | 'win';
  reshuffles: number;
  boomBonus: number;
  /** A variant's own functions. */
  own?: {
    points?(card: string): number | undefined;
    follows?(card: string, lead: string): string | undefined;
    strength?(card: string, lead: string): number | undefined;
    total?(total: number): number | undefined;
  };
}

export const STANDARD: ModelRules = {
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
};

export const SUITS = ['C', 'D', 'H', 'S'];
const RANKS = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

export const suit = (card: string) => card.slice(-1);
export const rank = (card: string) => card.slice(0, -1);
export const pack = (rules: ModelRules) => (rules.decks === 2 ? [...DECK, ...DECK] : [...DECK]);

export function height(card: string, rules: ModelRules) {
  return rank(card) === 'A' && rules.ace === 'low' ? -1 : RANKS.indexOf(rank(card));
}

/** Ace 1, jack 11, queen 12, king 13. */
export const faceValue = (card: string) => (rank(card) === 'A' ? 1 : RANKS.indexOf(rank(card)) + 2);

export function follows(card: string, lead: string, rules: ModelRules) {
  const byRank = rules.follow === 'suit-first' ? 'second' : 'first';
  const usual = suit(card) === suit(lead) ? 'first' : rank(card) === rank(lead) ? byRank : 'never';
  return rules.own?.follows?.(card, lead) ?? usual;
}

export function strength(card: string, lead: string, rules: ModelRules) {
  return rules.own?.strength?.(card, lead) ?? (suit(card) === suit(lead) ? height(card, rules) + 2 : 0);
}

export function points(card: string, rules: ModelRules) {
  const own = rules.own?.points?.(card);
  if (own !== undefined) return own;
  if (rank(card) === 'A' && rules.acePoints !== null) return rules.acePoints;
  if (rules.cardPoints === 'face') return faceValue(card);
  if (['10', 'J', 'Q', 'K'].includes(rank(card))) return 10;
  if (rules.cardPoints === 'five-ten') return 5;
  return faceValue(card);
}

/** `cards` less one copy of each of `removed`. */
export function without(cards: string[], removed: string[]) {
  const left = [...cards];
  for (const card of removed) {
    if (!left.includes(card)) throw new Error(`${card} is not among ${left.join(' ')}`);
    left.splice(left.indexOf(card), 1);
  }
  return left;
}

export function shuffled<T>(items: T[], random: () => number) {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
