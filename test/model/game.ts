import { height, type ModelRules, pack, points, SUITS, shuffled, suit } from './cards.js';
import { ModelRound } from './round.js';

export class ModelGame {
  rounds: ModelRound[] = [];
  totals: number[];

  constructor(
    readonly rules: ModelRules,
    readonly players: number,
  ) {
    this.totals = Array(players).fill(0);
  }

  get over() {
    if (this.rules.rounds !== null) return this.rounds.length === this.rules.rounds;
    return this.totals.some((total) => total >= this.rules.target);
  }

  /** Each seat's share of the one win. */
  get wins() {
    return this.shares(this.rules.scoring === 'penalty' ? Math.min : Math.max);
  }

  get losses() {
    return this.shares(this.rules.scoring === 'penalty' ? Math.max : Math.min);
  }

  /** The next round, to be played and handed to `score`. */
  deal(hands: string[][], stock: string[]) {
    return new ModelRound(this.rules, { leader: this.rounds.length % this.players, hands, stock });
  }

  dealAtRandom(random: () => number) {
    const stock = shuffled(pack(this.rules), random);
    const hands = this.totals.map(() => stock.splice(0, this.rules.handSize));
    return this.deal(hands, stock);
  }

  score(round: ModelRound) {
    const added = round.points;
    this.totals = this.totals.map((total, seat) => total + added[seat]);
    this.rounds.push(round);
  }

  private shares(extreme: (...totals: number[]) => number) {
    const tied = this.totals.map((total) => total === extreme(...this.totals));
    return tied.map((isTied) => (isTied ? 1 / tied.filter(Boolean).length : 0));
  }
}

export function randomCard(round: ModelRound, random: () => number) {
  const { legal } = round;
  return legal[Math.floor(random() * legal.length)];
}

export function greedyCard({ legal, rules }: ModelRound) {
  return legal.toSorted(
    (a, b) =>
      points(b, rules) - points(a, rules) ||
      height(b, rules) - height(a, rules) ||
      SUITS.indexOf(suit(b)) - SUITS.indexOf(suit(a)),
  )[0];
}

export function playAtRandom(rules: ModelRules, players: number, random: () => number) {
  const game = new ModelGame(rules, players);
  while (!game.over) {
    const round = game.dealAtRandom(random);
    while (!round.over) round.play(randomCard(round, random));
    game.score(round);
  }
  return game;
}
