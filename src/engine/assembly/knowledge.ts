// What the whole table knows: the log of a round, and counts that follow from it.

import { Action, MAX_PLAYERS } from '../constants';
import { ALL_CARDS, Card, cardSets, Hand, suitOf } from './cards';
import { Numbers, partOf } from './memory';
import { decks, playsDrawnCard, rulesOf } from './rules';

/** One entry of a round's log. It holds only what the whole table saw. */
@unmanaged
export class Turn {
  action: u8;
  seat: u8;
  /** NO_CARD for a pass and a reshuffle. */
  card: u8;
  /** The drawn cards that stayed in the hand. Only if `isDraw`. */
  kept: u8;

  get isFromHand(): bool {
    return <i32>this.action <= Action.follow;
  }

  get startsTrick(): bool {
    return this.action === Action.lead || this.action === Action.turnUp;
  }

  /** How many of the kept cards, from the first, are known not to match the lead: those that would have been played. */
  get keptMisses(): i32 {
    return playsDrawnCard ? this.kept : 0;
  }

  get isDraw(): bool {
    return !this.isFromHand && this.action !== Action.turnUp;
  }
}

const EACH_BYTE: u32 = 0x01010101;
const PLAYED = 16;
const SUIT_PLACES = PLAYED + 16;
export const KNOWLEDGE_BYTES = SUIT_PLACES + 4 * MAX_PLAYERS + 16;

/** Whether it shows that the hand had none of the lead's `first` cards. */
export function isSecondChoice(turn: Turn, lead: Card): bool {
  return turn.action === Action.follow && !(rulesOf(lead).besideFirst & cardSets[turn.card]);
}

/** The counts that the whole table can keep of a round, and that a policy plays from. evidence.ts has the details. */
@unmanaged
export class Knowledge {
  /** How many of the log's turns it has taken in. */
  turnCount: u16;
  lead: u8;

  /** With the cards that were out of play from the start, and without those that a reshuffle has brought back. */
  get played(): Hand {
    return partOf<Knowledge, Hand>(this, PLAYED);
  }

  /** By seat, a byte for each suit: how many of its cards could be of that suit, leaving ranks aside. */
  get suitPlaces(): Numbers<u32> {
    return partOf<Knowledge, Numbers<u32>>(this, SUIT_PLACES);
  }

  /** By seat. */
  get handSizes(): Numbers<u8> {
    return partOf<Knowledge, Numbers<u8>>(this, SUIT_PLACES + 4 * MAX_PLAYERS);
  }

  /** The cards that are neither played nor in `own`. */
  unseenBy(own: Hand, unseen: Hand): void {
    const played = this.played;
    const neverSeen = ALL_CARDS & ~(own.cards | played.cards);
    if (decks === 1) unseen.set(neverSeen, 0);
    else unseen.set(ALL_CARDS & ~(own.twins | played.twins | (own.cards & played.cards)), neverSeen);
  }

  noteDealt(seat: i32, count: i32): void {
    this.handSizes[seat] = <u8>count;
    this.suitPlaces[seat] = count * EACH_BYTE;
  }

  note(turn: Turn): void {
    const seat = turn.seat;
    if (turn.startsTrick) this.lead = turn.card;
    let places = this.suitPlaces[seat];
    const rules = rulesOf(this.lead);
    if (turn.isFromHand) {
      if (isSecondChoice(turn, this.lead)) places &= ~rules.firstSuits;
      // The oldest place that allows the suit also allows each suit that has as many places or more.
      const inSuit = (places >> (8 * suitOf(turn.card))) & 0xff;
      places -= (((places | (EACH_BYTE << 7)) - inSuit * EACH_BYTE) >> 7) & EACH_BYTE;
      this.handSizes[seat] -= 1;
    } else if (turn.isDraw) {
      places &= ~rules.playableSuits;
      places += turn.kept * EACH_BYTE - turn.keptMisses * (EACH_BYTE & rules.playableSuits);
      this.handSizes[seat] += turn.kept;
    }
    this.suitPlaces[seat] = places;
    this.played.add(cardSets[turn.card]);
  }
}
