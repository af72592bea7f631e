// What a program can be told of a view.
import { DECK, formatCard } from '../../engine/cards.js';
import { View } from '../../engine/view.js';
import { JSON_MEMBERS } from '../../engine/view-json.js';

export type ReadMember = (view: View) => unknown;

export const VIEW_MEMBERS: ReadonlyMap<string, ReadMember> = new Map(
  Object.entries<ReadMember>({
    ...JSON_MEMBERS,
    ledCard: ({ ledCard }) => (ledCard === undefined ? null : formatCard(ledCard)),
    winningSeat: ({ winningSeat }) => winningSeat ?? null,
    seatsAfter: ({ seatsAfter }) => seatsAfter,
    wouldTop: (view) => DECK.filter((card) => view.wouldTop(card)).map(formatCard),
    cannotBe: (view) => view.handSizes.map((_, seat) => view.cannotBe(seat).map((cards) => cards.map(formatCard))),
    features: ({ features }) => features,
    observation: View.observationOf,
  }),
);
