import {
  Action,
  CARD_LIMIT,
  CARDS_PER_DECK,
  MAX_CARDS,
  MAX_PLAYERS,
  MAX_RESHUFFLES,
  NO_CARD,
  NO_SEAT,
} from '../constants';
import { Card, CardSet, cardSets, Hand, listCards, setOf, sizeOf } from './cards';
import { DECK_BYTES, Deck, PREFIXES_BYTES, Prefixes } from './deck';
import { KNOWLEDGE_BYTES, Knowledge, Turn } from './knowledge';
import { copyBytes, Numbers, Objects, partOf } from './memory';
import { Stream } from './random';
import { claimOf, decks, players, pointsIn, positionOf, totalWith, turnsUpLead, winnerCollects } from './rules';

let serials: u32 = 0;

/** A round, and how the game stood when it began. It holds no address, so its bytes can be copied anywhere. */
@unmanaged
export class Round {
  /** The seat to move; once the round is over, its winner. */
  turn: u8;
  winner: u8;
  /** NO_CARD when the seat to move is to lead. */
  lead: u8;
  /** The seat that has the first turn in this trick. */
  opener: u8;
  /** The best claim to this trick, with the seat that made it. */
  best: u16;
  /** The place in `stock` of the next card to be drawn. */
  stockTop: u8;
  /** The seat that had the round's first turn. */
  leader: u8;
  legal: CardSet;
  legalCount: u8;
  reshuffles: u8;
  /** The length of the log. */
  turnCount: u16;
  passes: u16;
  /** In a round that is played again: how many reshuffles have their stocks laid out ahead. */
  givenStocks: u16;
  /** The cards that were drawn and not played at once. */
  keptCards: i32;
  /** How many of the game's rounds came before it. */
  index: i32;
  /** Tells it from every other round, and from its copies. */
  serial: u32;
  /** The highest total that the game has had, and after how many rounds it first had that. */
  highest: i32;
  highestAfter: i32;
  /** Where in the log the tricks begin that no reshuffle has brought back. */
  firstFinished: i32;

  /** By seat. */
  get hands(): Objects<Hand> {
    return partOf<Round, Objects<Hand>>(this, HANDS);
  }

  /** `legal` in ascending order. */
  get legalCards(): Numbers<u8> {
    return partOf<Round, Numbers<u8>>(this, LEGAL_CARDS);
  }

  /** By seat. */
  get totals(): Numbers<i32> {
    return partOf<Round, Numbers<i32>>(this, TOTALS);
  }

  get deck(): Deck {
    return partOf<Round, Deck>(this, DECK);
  }

  /** The deck that is being drawn from. */
  get stock(): Deck {
    return stockAfter(this, this.reshuffles);
  }

  /** What the order of each reshuffle follows from. */
  get reshuffleKey(): Stream {
    return partOf<Round, Stream>(this, RESHUFFLE_KEY);
  }

  get log(): Objects<Turn> {
    return partOf<Round, Objects<Turn>>(this, LOG);
  }

  get prefixes(): Prefixes {
    return partOf<Round, Prefixes>(this, PREFIXES);
  }

  /** It catches up with the log when asked for, so that games in which nobody asks pay nothing. */
  get knowledge(): Knowledge {
    const knowledge = partOf<Round, Knowledge>(this, KNOWLEDGE);
    while (knowledge.turnCount < this.turnCount) {
      const turn = this.log[knowledge.turnCount++];
      knowledge.note(turn);
      if (turn.action === Action.reshuffle) findKeptOut(this, knowledge.turnCount, knowledge.played);
    }
    return knowledge;
  }

  /** Takes back the play since it was copied to `earlier`. */
  rewind(earlier: Round, withKnowledge: bool): void {
    copyBytes(this, earlier, withKnowledge ? LEGAL_CARDS : HANDS + players * <i32>offsetof<Hand>());
  }

  /** After a `rewind`: so that the evidence of the play that was taken back is not used. */
  renew(): void {
    this.serial = ++serials;
  }

  /** Deals the hands from the deck, whose prefixes must be built. `leader` plays first. */
  begin(leader: i32): void {
    const deck = this.deck;
    const knowledge = partOf<Round, Knowledge>(this, KNOWLEDGE);
    for (let seat = 0, start = 0; seat < players; seat++) {
      const end = <i32>deck.handEnds[seat];
      this.prefixes.deal(this.hands[seat], start, end);
      knowledge.noteDealt(seat, end - start);
      start = end;
    }
    knowledge.played.set(0, 0);
    for (let place = <i32>deck.stockEnd + deck.forgotten; place < decks * CARDS_PER_DECK; place++) {
      knowledge.played.add(setOf(deck.cards[place]));
    }
    this.renew();
    this.keptCards = this.firstFinished = knowledge.turnCount = this.turnCount = this.passes = this.reshuffles = 0;
    this.best = this.turn = this.opener = this.leader = <u8>leader;
    this.winner = <u8>NO_SEAT;
    this.stockTop = deck.stockStart;
    this.lead = turnsUpLead ? deck.cards[this.stockTop++] : <u8>NO_CARD;
    if (turnsUpLead) this.record(Action.turnUp, (leader ? leader : players) - 1, this.lead);
  }

  record(action: Action, seat: i32, card: Card): Turn {
    const turn = this.log[this.turnCount++];
    turn.action = <u8>action;
    turn.seat = <u8>seat;
    turn.card = <u8>card;
    return turn;
  }

  end(winner: i32): void {
    this.winner = this.turn = <u8>winner;
    this.legal = this.legalCount = this.lead = 0;
  }

  show(seat: i32, best: i32): void {
    this.turn = <u8>seat;
    this.best = <u16>best;
  }

  /** Shows JavaScript which cards the seat to move may play. */
  offer(legal: CardSet, isLead: bool): void {
    this.legal = legal;
    this.legalCount = <u8>sizeOf(legal);
    listCards(this.legalCards, legal, isLead ? 8 : 4);
  }
}

/** The deck that has the round's stock after so many reshuffles. */
export function stockAfter(round: Round, reshuffles: i32): Deck {
  return partOf<Round, Deck>(round, select(LATER_STOCKS + (reshuffles - 1) * DECK_BYTES, DECK, reshuffles));
}

export function stockSizeOf(round: Round): i32 {
  return <i32>round.stock.stockEnd - round.stockTop;
}

/**
 * Makes `cards` those that a reshuffle leaves out of play when the log is so long: mostly, the trick under way.
 * Gives where that begins.
 */
export function findKeptOut(round: Round, turnCount: i32, cards: Hand): i32 {
  const deck = round.deck;
  let index = turnCount;
  cards.set(0, 0);
  for (let place = <i32>deck.playedEnd; place < decks * CARDS_PER_DECK; place++) cards.add(setOf(deck.cards[place]));
  do cards.add(cardSets[round.log[--index].card]);
  while (!round.log[index].startsTrick);
  return index;
}

/** How many seats have their turn in this trick after the one to move. */
export function seatsAfter(round: Round): i32 {
  return positionOf(round.opener, <i32>round.turn + 1);
}

/** Whether `card`, played now, would be the highest in the trick so far. */
export function wouldTop(round: Round, card: Card): bool {
  return !round.lead || claimOf(card, round.lead) > <i32>round.best;
}

/** What `seat` adds to its total, once the round is over. */
export function pointsAdded(round: Round, seat: i32): i32 {
  if (!winnerCollects) return pointsIn(round.hands[seat]);
  let points = 0;
  if (seat === round.winner) for (let other = 0; other < players; other++) points += pointsIn(round.hands[other]);
  return points;
}

/** The seat's total once the round, which is over, has been scored. */
export function totalAfter(round: Round, seat: i32): i32 {
  return totalWith<i32>(round.totals[seat], pointsAdded(round, seat), seat === round.winner);
}

/** The address after the last turn of the log. What lies before it is the whole round, but for the next and `indexStock`. */
export function logEndOf(round: Round): usize {
  return changetype<usize>(round.log[round.turnCount]);
}

/** How many bytes from LATER_STOCKS on are in use. */
export function laterStockBytes(round: Round): i32 {
  return max<i32>(round.reshuffles, round.givenStocks) * DECK_BYTES;
}

/** Makes `target` a round of its own that stands as `source` does, but for `indexStock`. */
export function copyRound(target: Round, source: Round): void {
  copyBytes(target, source, logEndOf(source) - changetype<usize>(source));
  copyBytes(stockAfter(target, 1), stockAfter(source, 1), laterStockBytes(source));
  target.renew();
}

export function indexStock(round: Round): void {
  round.prefixes.build(round.stock, round.stockTop);
}

// The parts follow the fields: first those that play changes, and last those that a copy can do without.
export const HANDS = <i32>offsetof<Round>();
const KNOWLEDGE = HANDS + MAX_PLAYERS * <i32>offsetof<Hand>();
export const LEGAL_CARDS = KNOWLEDGE + KNOWLEDGE_BYTES;
export const TOTALS = LEGAL_CARDS + CARD_LIMIT;
const RESHUFFLE_KEY = TOTALS + 4 * MAX_PLAYERS;
export const DECK = RESHUFFLE_KEY + <i32>offsetof<Stream>();
export const LOG = DECK + DECK_BYTES;
/** Each trick takes a card out of play. Until the last reshuffle, a turn plays or draws one, but in a reshuffle's trick. */
const MAX_TURNS = MAX_CARDS * MAX_PLAYERS + (MAX_RESHUFFLES + 1) * 2 * (MAX_CARDS + MAX_PLAYERS);
const PREFIXES = LOG + MAX_TURNS * <i32>offsetof<Turn>();
export const LATER_STOCKS = PREFIXES + PREFIXES_BYTES;
export const ROUND_BYTES = LATER_STOCKS + MAX_RESHUFFLES * DECK_BYTES;
