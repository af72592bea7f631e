// Makes a new stock of the finished tricks.

import { Action, CARDS_PER_DECK, NO_CARD } from '../constants';
import { cardSets, Hand, setOf } from './cards';
import { findKeptOut, indexStock, Round, stockAfter, stockSizeOf } from './round';
import { decks, maxDraws, maxReshuffles } from './rules';

const keptOut = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
const finished = changetype<Hand>(memory.data(offsetof<Hand>(), 16));

/** For a seat that has just drawn the stock's last `drawn` cards. False if the rules or the cards allow no reshuffle. */
export function reshuffle(round: Round, seat: i32, drawn: i32): bool {
  if (<i32>round.reshuffles === maxReshuffles) return false;
  const deck = round.deck;
  const trickStart = findKeptOut(round, round.turnCount, keptOut);
  finished.set(0, 0);
  for (let index = round.firstFinished; index < trickStart; index++) finished.add(cardSets[round.log[index].card]);
  for (let place = <i32>deck.stockEnd; !round.reshuffles && place < <i32>deck.playedEnd; place++) {
    finished.add(setOf(deck.cards[place]));
  }
  if (!finished.cards) return false;

  round.record(Action.reshuffle, seat, NO_CARD).kept = <u8>drawn;
  round.keptCards += drawn;
  round.firstFinished = trickStart;
  const stock = stockAfter(round, ++round.reshuffles);
  if (<i32>round.reshuffles > <i32>round.givenStocks) stock.restock(finished, round.reshuffleKey, round.reshuffles);
  stock.stockEnd = <u8>finished.size;
  stock.unheld = decks === 1 ? finished.cards : finished.twins | (finished.cards & keptOut.cards);
  round.stockTop = 0;
  indexStock(round);
  return true;
}

/** The most cards that one turn could now draw, a reshuffle's included. */
export function drawsLeftOf(round: Round): i32 {
  const deck = round.deck;
  let cards = stockSizeOf(round);
  if (<i32>round.reshuffles < maxReshuffles) {
    if (round.lead) findKeptOut(round, round.turnCount, keptOut);
    cards += round.knowledge.played.size - (round.lead ? keptOut.size : decks * CARDS_PER_DECK - deck.playedEnd);
  }
  return min(cards, maxDraws);
}
