// A position as one player knows it, read from what they typed.

import { parseCard, parseSuit } from '../../engine/cards.js';
import { MAX_CARDS } from '../../engine/constants.js';
import type { WrittenPosition } from '../../engine/position.js';
import { cardsOtherThan, parseCards, splitCards } from '../../engine/position.js';
import type { Rules } from '../../engine/rules.js';
import { anyText, listOf, type Values } from '../../options/option.js';
import { checkTotals } from '../../player/new-game.js';
import { InputError } from '../../support/errors.js';
import { parseWhole, splitList } from '../../support/notation.js';
import { counted, quoted } from '../../support/text.js';

export const POSITION_OPTIONS = {
  hand: anyText('Your cards, such as "KH 4H 9S 2C". You are seat 0.'),
  trick: anyText('The cards of this trick, from the lead; - is a pass. Default: you lead.'),
  others: anyText('How many cards each other player now holds, clockwise, such as 3,5.'),
  played: anyText('The cards of earlier tricks, in any order, but for those that were reshuffled.'),
  lacks: listOf(anyText('A suit that a seat is known not to hold, such as 1:H; may be repeated.')),
  totals: anyText("The game's totals, yours first, such as 92,40,10. Default: all 0."),
  variant: { ...anyText('The rules.'), default: 'standard' },
};

/** By seat. */
export function handSizesOf(text: Partial<Values<typeof POSITION_OPTIONS>>): number[] {
  const { length } = parseCards(text.hand ?? '');
  if (length === 0) throw new InputError('Give your cards, as in --hand "KH 4H 9S 2C".');
  if (!text.others?.trim())
    throw new InputError("Give the other hands' sizes, clockwise from you, as in --others 3,5.");
  return [length, ...splitList(text.others).map((size) => parseWhole(size, 'Each size in --others', 1, MAX_CARDS))];
}

/** The rules must seat that many. */
export function parsePosition(text: Partial<Values<typeof POSITION_OPTIONS>>, rules: Rules): WrittenPosition {
  const hand = parseCards(text.hand ?? '');
  const others = handSizesOf(text).slice(1);
  const players = others.length + 1;
  const played = parseCards(text.played ?? '');
  const trick = splitCards(text.trick ?? '').map((word) => (/^[-–—]$/.test(word) ? undefined : parseCard(word)));
  if (trick.length > 0 && trick[0] === undefined) throw new InputError('A trick starts with a card, not with a pass.');
  const unseen = cardsOtherThan([...hand, ...played, ...trick.filter((card) => card !== undefined)], rules);
  const turnedUp = rules.firstLead === 'stock' && played.length === 0 ? trick.shift() : undefined;
  if (trick.length >= players) {
    const turns = counted(trick.length, 'turn');
    throw new InputError(`--trick has ${turns} before yours, but --others has ${counted(others.length, 'player')}.`);
  }
  const held = others.reduce((sum, size) => sum + size);
  if (held > unseen.length) {
    throw new InputError(
      `The other hands have ${held} cards, but only ${unseen.length} are left that you did not name.`,
    );
  }
  const totals = typeof text.totals !== 'string' ? new Array(players).fill(0) : parseTotals(text.totals);
  return {
    rules,
    hand,
    turnedUp,
    turns: trick.map((card, index) => ({ seat: players - trick.length + index, card })),
    played,
    unseen,
    stockSize: unseen.length - held,
    handSizes: [hand.length, ...others],
    lackedSuits: parseLacks(text.lacks ?? [], players),
    totals: checkTotals(totals, { rules, players }),
  };
}

const parseTotals = (text: string): number[] =>
  splitList(text).map((total) => parseWhole(total, 'Each total in --totals', 0, Number.MAX_SAFE_INTEGER));

function parseLacks(texts: readonly string[], players: number): number[] {
  const suitsBySeat = new Array(players).fill(0);
  for (const text of splitCards(texts.map((text) => text.replace(/\s*:\s*/g, ':')))) {
    const [seat, suit, ...rest] = text.split(':');
    if (suit === undefined || rest.length > 0) {
      throw new InputError(`Cannot read --lacks ${quoted(text)}. Write SEAT:SUIT for each, as in 1:H.`);
    }
    suitsBySeat[parseWhole(seat, 'The seat in --lacks (you are seat 0)', 1, players - 1)] |= 1 << parseSuit(suit);
  }
  return suitsBySeat;
}
