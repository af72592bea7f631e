// Sets the engine beside the model. The benchmarks use this too, so it imports nothing of vitest.

import { formatCard, parseCard } from '../../src/engine/cards.js';
import { Game } from '../../src/engine/game.js';
import { Stream } from '../../src/engine/random.js';
import type { GameEvent } from '../../src/engine/records.js';
import { tableRulesOf } from '../../src/engine/rules.js';
import { View } from '../../src/engine/view.js';
import { type ModelRules, pack, without } from '../model/cards.js';
import { ModelGame, randomCard } from '../model/game.js';
import { ModelRound } from '../model/round.js';

export const rngOf = (seed: number) => new Stream().seed([1, 2, 3, 4], seed);

export function randomOf(seed: number) {
  const rng = rngOf(seed);
  return () => rng.float();
}

export const textOf = (cards: readonly number[]) => cards.map(formatCard);
/** The model's cards as the engine lists them. */
export const cardsOf = (cards: readonly string[]) => cards.map(parseCard).sort((a, b) => a - b);

export const eventsAsText = (events: readonly GameEvent[]) =>
  events.map((event) => {
    if (event.type === 'reshuffle' && event.stock) return { ...event, stock: textOf(event.stock) };
    return event.card === undefined ? event : { ...event, card: formatCard(event.card) };
  });

/** The engine in the position that the model has come to. */
export function mirror({ rules, deal, events }: ModelRound) {
  const { hands, stock, leader } = deal;
  const round = new Game(tableRulesOf(rules, hands.length)).start();
  const outOfPlay = cardsOf(without(pack(rules), [...hands.flat(), ...stock]));
  const reshuffles = events.flatMap(({ seat, stock }) =>
    stock ? { type: 'reshuffle' as const, seat, stock: stock.map(parseCard) } : [],
  );
  round.layOut({ hands: hands.map(cardsOf), stock: stock.map(parseCard), outOfPlay, events: reshuffles }, leader);
  events.forEach(({ type, card }, at) => {
    if (type === 'lead' || (type === 'follow' && events[at - 1].type !== 'draw')) round.play(parseCard(card as string));
  });
  return { round, view: new View(round) };
}

/** A written deal, with seat 0 to lead, after the cards `plays`. */
export function writtenPosition(rules: ModelRules, hands: string[], stock: string, plays = '') {
  const cards = (text: string) => text.split(' ').filter(Boolean);
  const round = new ModelRound(rules, { leader: 0, hands: hands.map(cards), stock: cards(stock) });
  for (const card of cards(plays)) round.play(card);
  return round;
}

/** Any one turn of a round that is played at random. */
export function randomPosition(rules: ModelRules, players: number, random: () => number) {
  const whole = new ModelGame(rules, players).dealAtRandom(random);
  const plays: string[] = [];
  while (!whole.over) {
    plays.push(randomCard(whole, random));
    whole.play(plays[plays.length - 1]);
  }
  const round = new ModelRound(rules, whole.deal);
  for (const card of plays.slice(0, Math.floor(random() * plays.length))) round.play(card);
  return round;
}
