import { faceValue, height, type ModelRules, pack, points, SUITS, shuffled, suit } from './cards.js';
import { type ModelDeal, ModelRound } from './round.js';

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

  /** The share of the win that goes to seats without the best total after half the rounds. */
  get comeback() {
    const halfway = new ModelGame(this.rules, this.players);
    for (const round of this.rounds.slice(0, Math.floor(this.rounds.length / 2))) halfway.score(round);
    return this.wins.reduce((sum, share, seat) => sum + (halfway.wins[seat] > 0 ? 0 : share), 0);
  }

  /** From the best total to the next. */
  get margin() {
    const [best, next] = this.totals.toSorted((a, b) => (this.rules.scoring === 'penalty' ? a - b : b - a));
    return Math.abs(best - next);
  }

  /** The next round, to be played and handed to `score`. */
  deal(hands: string[][], stock: string[], reshuffled?: ModelDeal['reshuffled']) {
    return new ModelRound(this.rules, { leader: this.nextLeader(stock), hands, stock, reshuffled });
  }

  dealAtRandom(random: () => number) {
    const stock = shuffled(pack(this.rules), random);
    const hands = this.totals.map(() => stock.splice(0, this.rules.handSize));
    // The deal may be played again.
    const later: string[][] = [];
    return this.deal(hands, stock, (cards, number) => {
      later[number] ??= shuffled(cards, random);
      return later[number];
    });
  }

  score(round: ModelRound) {
    const { scoring, boomBonus, own } = this.rules;
    this.totals = this.totals.map((before, seat) => {
      let total = before + round.points[seat];
      if (seat === round.winner) total = scoring === 'collect' ? total + boomBonus : Math.max(0, total - boomBonus);
      return total === before ? total : (own?.total?.(total) ?? total);
    });
    this.rounds.push(round);
  }

  private nextLeader(stock: string[]) {
    if (this.rules.leader === 'card') return (faceValue(stock[0]) - 1) % this.players;
    if (this.rules.leader === 'winner') return this.rounds.at(-1)?.winner ?? 0;
    return this.rounds.length % this.players;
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
