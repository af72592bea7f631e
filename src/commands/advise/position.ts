// A position as one player knows it, read from what they typed.

import { parseCard, parseSuit, rankOf } from '../../engine/cards.js';
import { MAX_CARDS, MAX_RESHUFFLES } from '../../engine/constants.js';
import type { Lacked } from '../../engine/game.js';
import type { WrittenPosition } from '../../engine/position.js';
import { cardsOtherThan, parseCards, splitCards } from '../../engine/position.js';
import type { Rules } from '../../engine/rules.js';
import { anyText, listOf, type Values, whole } from '../../options/option.js';
import { checkTotals } from '../../player/new-game.js';
import { InputError } from '../../support/errors.js';
import { indexes } from '../../support/lists.js';
import { parseWhole, splitList } from '../../support/notation.js';
import { counted, quoted } from '../../support/text.js';
import { stockSizeIn } from './stock.js';

export const POSITION_OPTIONS = {
  hand: anyText('Your cards, such as "KH 4H 9S 2C". You are seat 0.'),
  trick: anyText('The cards of this trick, from the lead; - is a pass. Default: you lead.'),
  others: anyText('How many cards each other player now holds, clockwise, such as 3,5.'),
  played: anyText('The cards of earlier tricks that you remember, but for those that were reshuffled.'),
  stock: whole(
    "The stock's size. Default: the cards that you do not name, or what is typical if they are too many.",
    0,
    MAX_CARDS,
  ),
  reshuffled: {
    ...whole('How often the stock has been made anew in this round. It needs --stock.', 0, MAX_RESHUFFLES),
    default: '0',
  },
  lacks: listOf(anyText('Suits and ranks that a seat is known not to hold, such as 2:H,S,9; may be repeated.')),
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
  const { stock = null, reshuffled = 0 } = text;
  const turnedUp = rules.firstLead === 'stock' && played.length + reshuffled === 0 ? trick.shift() : undefined;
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
  const position = {
    rules,
    hand,
    turnedUp,
    turns: trick.map((card, index) => ({ seat: players - trick.length + index, card })),
    played,
    unseen,
    stockSize: unseen.length - held,
    handSizes: [hand.length, ...others],
    lacked: parseLacks(text.lacks ?? [], players),
    totals: checkTotals(totals, { rules, players }),
  };
  if (reshuffled > rules.reshuffles)
    throw new InputError(`--reshuffled is ${reshuffled}, but the rules have reshuffles=${rules.reshuffles}.`);
  if (reshuffled > 0 && stock === null) throw new InputError("After a reshuffle, give the stock's size as --stock.");
  const stockSize = stockSizeIn(position, stock ?? undefined);
  return { ...position, stockSize, rules: { ...rules, reshuffles: rules.reshuffles - reshuffled } };
}

const parseTotals = (text: string): number[] =>
  splitList(text).map((total) => parseWhole(total, 'Each total in --totals', 0, Number.MAX_SAFE_INTEGER));

function parseLacks(texts: readonly string[], players: number): Lacked[] {
  const bySeat = indexes(players).map(() => ({ suits: 0, ranks: 0 }));
  let seat: string | undefined;
  for (const text of splitCards(texts.map((text) => text.replace(/\s*:\s*/g, ':')))) {
    const [kind, own = seat, ...rest] = text.split(':').reverse();
    if (own === undefined || rest.length > 0) {
      throw new InputError(`Cannot read --lacks ${quoted(text)}. Write SEAT:SUIT or SEAT:RANK, as in 1:H or 2:H,S,9.`);
    }
    seat = own;
    const lacked = bySeat[parseWhole(seat, 'The seat in --lacks (you are seat 0)', 1, players - 1)];
    if (/^(10|[2-9TJQKA])$/i.test(kind)) lacked.ranks |= 1 << rankOf(parseCard(`${kind}C`));
    else lacked.suits |= 1 << parseSuit(kind);
  }
  return bySeat;
}
