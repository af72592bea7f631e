// Rules as the engine takes them: the variables and the tables of assembly/rules.ts, by their names there.

import { sum } from '../stats/sums.js';
import { followsOf, pointsOf, strengthAgainst, strengthOf } from './card-rules.js';
import { DECK, rankOf } from './cards.js';
import { ACE, CARD_LIMIT, Following, SUITS } from './constants.js';
import { drawLimitOf, type TableRules } from './rules.js';

export interface CompiledRules {
  readonly variables: Readonly<Record<string, number | boolean>>;
  readonly tables: Readonly<Record<string, Uint8Array>>;
}

export function compileRules({ rules, players }: TableRules): CompiledRules {
  const [followings, strengths] = [new Uint8Array(CARD_LIMIT ** 2), new Uint8Array(CARD_LIMIT ** 2)];
  const cardPoints = new Uint8Array(CARD_LIMIT);
  for (const lead of DECK) {
    cardPoints[lead] = pointsOf(lead, rules);
    for (const card of DECK) {
      followings[lead * CARD_LIMIT + card] = Following[followsOf(card, lead, rules)];
      strengths[lead * CARD_LIMIT + card] = strengthAgainst(card, lead, rules);
    }
  }
  const { follows, strength, total: totals = {} } = rules.overrides ?? {};
  const pointsGoByRank = DECK.every((card) => cardPoints[card] === cardPoints[rankOf(card)]);
  const length = Number(Object.keys(totals).at(-1) ?? -1) + 1;
  const newTotals = Int32Array.from({ length }, (_, total) => totals[total] ?? total);
  return {
    tables: { followings, strengths, cardPoints, newTotals: new Uint8Array(newTotals.buffer) },
    variables: {
      players,
      decks: rules.decks,
      handSize: rules.handSize,
      rankAlwaysLegal: rules.follow === 'suit-or-rank',
      aceStrength: strengthOf(ACE, rules),
      maxDraws: drawLimitOf(rules),
      playsDrawnCard: rules.draw === 'until-playable',
      maxReshuffles: rules.reshuffles,
      turnsUpLead: rules.firstLead === 'stock',
      winnerLeads: rules.leader === 'winner',
      cardPicksLeader: rules.leader === 'card',
      winnerCollects: rules.scoring === 'collect',
      boomBonus: rules.boomBonus,
      tabledTotals: length,
      target: rules.target,
      fixedRounds: rules.rounds ?? 0,
      playsToWin: rules.goal === 'win',
      // The lanes go by suits and ranks, never reshuffle, and add a suit's points in a byte.
      fitsLanes: !follows && !strength && !rules.reshuffles && pointsGoByRank && sum([...cardPoints]) < SUITS * 256,
    },
  };
}
