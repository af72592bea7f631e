// Rules and records, as the table's page takes them.
import { DECK, formatCard, strengthOf, suitOf } from '../engine/cards.js';
import { NO_SEAT } from '../engine/constants.js';
import type { RoundRecord } from '../engine/records.js';
import type { Rules } from '../engine/rules.js';
import { eventJson } from '../engine/view-json.js';
import { counted, formatWhole } from '../support/text.js';
import type { ShownRound, TableSetting } from './data.js';
import { ruleParagraphs } from './rule-text.js';

export function settingOf({ variant, rules }: { variant: string; rules: Rules }, judge?: string): TableSetting {
  const suit = DECK.filter((card) => suitOf(card) === 0).sort((a, b) => strengthOf(a, rules) - strengthOf(b, rules));
  return {
    variant,
    rules: ruleParagraphs(rules),
    length: rules.rounds === null ? `to ${formatWhole(rules.target)}` : counted(rules.rounds, 'round'),
    ranks: suit.map((card) => formatCard(card).slice(0, -1)),
    judge,
  };
}

/** With nothing hidden. */
export function shownRound(round: RoundRecord, verdicts: ShownRound['verdicts'] = {}): ShownRound {
  const { leader, hands, stock, events, winner, points, handsLeft } = round;
  return {
    leader,
    hands: hands.map((hand) => hand.map(formatCard)),
    stockSize: stock.length,
    events: events.map(eventJson),
    verdicts,
    result:
      winner === NO_SEAT ? undefined : { winner, points, handsLeft: handsLeft.map((hand) => hand.map(formatCard)) },
  };
}
