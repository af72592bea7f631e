// The stock's size in a position, for those who have not counted it.

import { CARDS_PER_DECK, NO_SEAT } from '../../engine/constants.js';
import { Game } from '../../engine/game.js';
import type { WrittenPosition } from '../../engine/position.js';
import { keysOf } from '../../engine/random.js';
import { drawLimitOf, tableRulesOf } from '../../engine/rules.js';
import { View } from '../../engine/view.js';
import { cardCounterPolicy } from '../../plugins/built-ins.js';
import { sum } from '../../stats/sums.js';
import { InputError } from '../../support/errors.js';

/** Enough rounds that some are near any usual position, and the nearest that count. */
const ROUNDS = 400;
const NEAREST = 41;

/** `position` has every unnamed card in a hand or the stock. */
export function stockSizeIn(position: WrittenPosition, given: number | undefined): number {
  const { rules, handSizes, turns, stockSize: free } = position;
  const dealt = rules.decks * CARDS_PER_DECK - handSizes.length * rules.handSize - Number(rules.firstLead === 'stock');
  if (given === undefined) {
    if (free <= dealt) return free;
    const hasRunOut = turns.some(({ seat, card }) => card === undefined && handSizes[seat] <= drawLimitOf(rules));
    return hasRunOut ? 0 : typicalStock(position);
  }
  if (given > free) throw new InputError(`--stock is ${given}, but the hands and the cards named leave only ${free}.`);
  if (given > dealt && rules.reshuffles === 0)
    throw new InputError(`--stock is ${given}, but a round starts with only ${dealt}.`);
  return given;
}

/** The median in the positions most like it, among card-counter. */
function typicalStock({ rules, handSizes, stockSize: free }: WrittenPosition): number {
  const sorted = (sizes: readonly number[]): number[] => sizes.toSorted((a, b) => a - b);
  const [game, wanted] = [new Game(tableRulesOf(rules, handSizes.length)), sorted(handSizes)];
  const [view, { cards }] = [new View(game), keysOf('typical stock')];
  const found: { stock: number; distance: number }[] = [];
  for (let deal = 0; deal < ROUNDS; deal++) {
    for (game.start([], cards, deal).deal(); game.winner === NO_SEAT; game.play(view.bestCard(cardCounterPolicy))) {
      const distance = sum(sorted(view.handSizes).map((size, index) => Math.abs(size - wanted[index])));
      if (view.stockSize <= free) found.push({ stock: view.stockSize, distance });
    }
  }
  const nearest = found.sort((a, b) => a.distance - b.distance).slice(0, NEAREST);
  return sorted(nearest.map(({ stock }) => stock))[nearest.length >> 1] ?? 0;
}
