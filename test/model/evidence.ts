import { DECK, follows } from './cards.js';
import type { ModelRound } from './round.js';

/** For each card that `player` holds, oldest first: the cards that the table knows it cannot be. */
export function cannotBe({ rules, deal, events }: ModelRound, player: number) {
  let places = deal.hands[player].map((): string[] => []);
  const widen = (isRuledOut: (card: string) => boolean) => {
    places = places.map((place) => DECK.filter((card) => place.includes(card) || isRuledOut(card)));
  };
  let led = '';
  let trick: string[] = [];
  for (const [at, { type, seat, card = '', stock = [] }] of events.entries()) {
    if (type === 'lead' || type === 'turn-up') [led, trick] = [card, []];
    if (type !== 'draw') trick.push(card);
    const isInNoHand = (other: string) => [...stock, ...trick].filter((one) => one === other).length === rules.decks;
    if (type === 'reshuffle') widen((other) => stock.includes(other) && isInNoHand(other));
    if (seat !== player || type === 'turn-up' || type === 'reshuffle') continue;
    const hasDrawn = events[at - 1]?.type === 'draw';
    if (type === 'pass' && rules.draw === 'one' && hasDrawn) continue;
    if (type === 'draw' || type === 'pass') {
      widen((other) => follows(other, led, rules) !== 'never');
      if (type === 'draw') places.push([]);
      continue;
    }
    const isSecondChoice = type === 'follow' && !hasDrawn && follows(card, led, rules) === 'second';
    if (isSecondChoice) widen((other) => follows(other, led, rules) === 'first');
    const oldest = places.findIndex((place) => !place.includes(card));
    places.splice(oldest, 1);
  }
  return places;
}
