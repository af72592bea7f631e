// What a variant is: one that go-boom names, or the default export of a user's file.

import type { Card } from '../engine/cards.js';
import type { Follows, Rules, RuleValues } from '../engine/rules.js';
import { quoted } from '../support/text.js';
import type { ParamSpecs, Params } from './strategy.js';

interface Setting<Specs extends ParamSpecs> {
  readonly params: Params<Specs>;
  readonly players: number;
}

interface Given<Specs extends ParamSpecs> extends Setting<Specs> {
  /** The options alone, so that `pointsOf` and `followsOf` give what the function replaces. */
  readonly rules: Rules;
}

/** Each function is asked once for each argument, before play. Where it gives undefined, the options decide. */
export interface Variant<Specs extends ParamSpecs = ParamSpecs> {
  readonly name: string;
  readonly description?: string;
  readonly params?: Specs;
  readonly options?: Partial<RuleValues> | ((setting: Setting<Specs>) => Partial<RuleValues>);
  /** What the card counts when it is left in a hand: 1 to 100. */
  points?(card: Card, given: Given<Specs>): number | undefined;
  /** A seat may play its `first` cards or, holding none, its `second` ones; and its `always` cards beside either. */
  follows?(card: Card, lead: Card, given: Given<Specs>): Follows | undefined;
  /** 0 to 255. The highest takes the trick, of equals the first played, and 0 never does. */
  strength?(card: Card, lead: Card, given: Given<Specs>): number | undefined;
  /** What a total becomes after a round that changed it, and after any bonus. */
  total?(total: number, given: Given<Specs>): number | undefined;
}

/** Returns its argument: it is only there so that an editor can work out the types. */
export function defineVariant<Specs extends ParamSpecs = Record<never, never>>(
  variant: Variant<Specs>,
): Variant<Specs> {
  return variant;
}

/** One of the variants that `+` joins. */
export interface VariantPart {
  readonly variant: Variant;
  /** What results call it, and what a command does. */
  readonly label: string;
  readonly text: string;
  /** What an error starts with: such as the file and the line of this member, or of what was thrown in it. */
  placeOf(member: string, thrown?: unknown): string;
}

export function partOf(variant: Variant): VariantPart {
  const name = String(variant?.name);
  return { variant, label: name, text: name, placeOf: () => `The variant ${quoted(name)}` };
}

export const NAMED_VARIANTS: Readonly<Record<string, Pick<Variant, 'description' | 'options'>>> = {
  standard: { options: {}, description: 'The first to reach 100 loses.' },
  'double-deck': { options: { decks: 2 }, description: 'Two decks, for up to 12 players.' },
  'reverse-scoring': { options: { goal: 'win' }, description: 'The same points, but the lowest total wins.' },
  'single-round': { options: { rounds: 1, goal: 'win' }, description: 'One round, to study play without the score.' },
  'suit-or-rank': { options: { follow: 'suit-or-rank' }, description: 'Any card of the led suit or rank is legal.' },
  'winner-collects': {
    options: { scoring: 'collect', goal: 'win' },
    description: "A round's winner scores all other hands; the highest total wins.",
  },
  'turned-up': {
    options: { follow: 'suit-or-rank', firstLead: 'stock', leader: 'card' },
    description: 'A turned-up card is the first lead, and says who plays first.',
  },
};
