import { Action, CARD_LIMIT, CARDS_PER_DECK, MAX_CARDS, MAX_PLAYERS, NO_CARD, NO_SEAT } from '../constants';
import { Card, CardSet, Hand, listCards, setOf, sizeOf } from './cards';
import { DECK_BYTES, Deck, PREFIXES_BYTES, Prefixes } from './deck';
import { KNOWLEDGE_BYTES, Knowledge, Turn } from './knowledge';
import { copyBytes, Numbers, Objects, partOf } from './memory';
import { claimsAgainst, decks, players, pointsIn, positionOf, turnsUpLead, winnerCollects } from './rules';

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
  best: u8;
  /** The place in the deck of the next card to be drawn. */
  stockTop: u8;
  /** The seat that had the round's first turn. */
  leader: u8;
  legalCount: u8;
  legal: CardSet;
  /** The length of the log. */
  turnCount: u16;
  passes: u16;
  /** The cards that were drawn and not played at once. */
  keptCards: i32;
  /** How many of the game's rounds came before it. */
  index: i32;
  /** Tells it from every other round, and from its copies. */
  serial: u32;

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

  get log(): Objects<Turn> {
    return partOf<Round, Objects<Turn>>(this, LOG);
  }

  get prefixes(): Prefixes {
    return partOf<Round, Prefixes>(this, PREFIXES);
  }

  /** It catches up with the log when asked for, so that games in which nobody asks pay nothing. */
  get knowledge(): Knowledge {
    const knowledge = partOf<Round, Knowledge>(this, KNOWLEDGE);
    while (knowledge.turnCount < this.turnCount) knowledge.note(this.log[knowledge.turnCount++]);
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
    for (let place = <i32>deck.stockEnd; place < decks * CARDS_PER_DECK; place++) {
      knowledge.played.add(setOf(deck.cards[place]));
    }
    this.renew();
    this.keptCards = knowledge.turnCount = this.turnCount = this.passes = 0;
    this.turn = this.best = this.opener = this.leader = <u8>leader;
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
    this.best = <u8>best;
  }

  /** Shows JavaScript which cards the seat to move may play. */
  offer(legal: CardSet, isLead: bool): void {
    this.legal = legal;
    this.legalCount = <u8>sizeOf(legal);
    listCards(this.legalCards, legal, isLead ? 8 : 4);
  }
}

export function stockSizeOf(round: Round): i32 {
  return <i32>round.deck.stockEnd - round.stockTop;
}

/** How many seats have their turn in this trick after the one to move. */
export function seatsAfter(round: Round): i32 {
  return positionOf(round.opener, <i32>round.turn + 1);
}

/** Whether `card`, played now, would be the highest in the trick so far. */
export function wouldTop(round: Round, card: Card): bool {
  return !round.lead || claimsAgainst(round.lead)[card] > round.best;
}

/** What `seat` adds to its total, once the round is over. */
export function pointsAdded(round: Round, seat: i32): i32 {
  if (!winnerCollects) return pointsIn(round.hands[seat]);
  let points = 0;
  if (seat === round.winner) for (let other = 0; other < players; other++) points += pointsIn(round.hands[other]);
  return points;
}

/** The address after the last turn of the log. What lies before it is the whole round, but for `indexStock`. */
export function logEndOf(round: Round): usize {
  return changetype<usize>(round.log[round.turnCount]);
}

/** Makes `target` a round of its own that stands as `source` does, but for `indexStock`. */
export function copyRound(target: Round, source: Round): void {
  copyBytes(target, source, logEndOf(source) - changetype<usize>(source));
  target.renew();
}

export function indexStock(round: Round): void {
  round.prefixes.build(round.deck, round.stockTop);
}

// The parts follow the fields: first those that play changes, and last those that a copy can do without.
export const HANDS = <i32>offsetof<Round>();
const KNOWLEDGE = HANDS + MAX_PLAYERS * <i32>offsetof<Hand>();
export const LEGAL_CARDS = KNOWLEDGE + KNOWLEDGE_BYTES;
export const TOTALS = LEGAL_CARDS + CARD_LIMIT;
export const DECK = TOTALS + 4 * MAX_PLAYERS;
export const LOG = DECK + DECK_BYTES;
/** Each trick takes a card out of play. */
const PREFIXES = LOG + MAX_CARDS * MAX_PLAYERS * <i32>offsetof<Turn>();
export const ROUND_BYTES = PREFIXES + PREFIXES_BYTES;
