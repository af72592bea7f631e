// The rules in force, as the page tells them.

import { pointsOf } from '../engine/card-rules.js';
import { ACE } from '../engine/constants.js';
import type { Rules } from '../engine/rules.js';
import { overrideWords } from '../report/override-words.js';
import { counted, formatWhole } from '../support/text.js';
import type { TableSetting } from './data.js';

export function ruleParagraphs(rules: Rules): TableSetting['rules'] {
  return [
    ['The start', dealText(rules)],
    ['Your turn', followText(rules)],
    ['With no card to play', drawText(rules)],
    ['The trick', trickText(rules)],
    ['Boom!', scoreText(rules)],
    ['The end', endText(rules)],
  ];
}

function dealText({ decks, handSize, firstLead, leader }: Rules): string {
  const first = {
    rotate: 'Seat 0 plays first, and with each round the start passes clockwise.',
    winner: "Seat 0 plays first, and from then on the last round's winner.",
    card: 'Its rank says who plays first: seat 0 for an ace, seat 1 for a two, and so on round the table.',
  };
  const turnUp = "The stock's top card is turned up as the first lead, and belongs to nobody. ";
  const deal = `Each player gets ${counted(handSize, 'card')} from ${decks === 1 ? 'one deck' : 'two decks'}.`;
  return `${deal} The rest are the stock. ${firstLead === 'stock' ? turnUp : ''}${first[leader]}`;
}

function followText({ follow, overrides }: Rules): string {
  if (overrides?.follows) {
    const duty =
      'must play a card if they may: a first choice, a second choice if they hold no first, or one that is always allowed';
    const usual =
      follow === 'suit-first'
        ? 'The led suit is first choice, and the led rank second'
        : 'The led suit and the led rank are first choice';
    return `The leader plays any card. Each other player, clockwise, ${duty}. ${usual}, with these exceptions. ${overrideWords(overrides).follows}`;
  }
  const duty =
    follow === 'suit-first'
      ? 'must play a card of the led suit or, holding none, one of the led rank'
      : 'must play a card of the led suit or the led rank';
  return `The leader plays any card. Each other player, clockwise, ${duty}.`;
}

function drawText({ draw, maxDraws, reshuffles, overrides }: Rules): string {
  if (maxDraws === 0) return 'You pass. Nobody draws.';
  const anew =
    reshuffles > 0
      ? ` Up to ${counted(reshuffles, 'time')} a round, the finished tricks are shuffled into a new stock when a player must draw from an empty one.`
      : '';
  if (draw === 'one')
    return `You draw one card, if the stock has one, keep it even if it could be played, and pass.${anew}`;
  const limit = maxDraws === 'unlimited' ? '' : `, or after ${counted(maxDraws, 'card')} that cannot be played`;
  return `You draw until a card ${overrides?.follows ? 'comes that may be played' : 'of the led suit or rank comes'}, play that, and keep the others. You pass if the stock runs out${limit}.${anew}`;
}

function trickText({ ace, decks, firstLead, overrides }: Rules): string {
  if (overrides?.strength) {
    const usual = `A card of the led suit is as strong as its rank (jack 11, queen 12, king 13, ace ${ace === 'high' ? 14 : 1}) and any other 0`;
    const nobody = `If all are 0, its first player does.${firstLead === 'stock' ? ' A turned-up card takes no trick.' : ''}`;
    return `The strongest card takes it, of equals the first played, and its player leads the next. ${nobody} ${usual}, with these exceptions. ${overrideWords(overrides).strength}`;
  }
  const twins = ' Of two identical cards, the first played wins.';
  const turnUp = ' A turned-up card takes no trick: if nobody plays its suit, the first player leads.';
  return `The highest card of the led suit takes it, and its player leads the next. Aces are ${ace}.${decks === 2 ? twins : ''}${firstLead === 'stock' ? turnUp : ''}`;
}

function scoreText(rules: Rules): string {
  const adds =
    rules.scoring === 'penalty'
      ? 'Everyone else adds the cards left in their hand to their total'
      : 'They add the cards left in all other hands to their own total';
  const values = {
    standard: 'two to ten their number; jack, queen and king 10',
    'five-ten': 'two to nine 5; ten to king 10',
    face: 'two to ten their number; jack 11, queen 12, king 13',
  };
  const { boomBonus, overrides } = rules;
  const { points, total } = overrideWords(overrides);
  const bonus =
    rules.scoring === 'penalty' ? `takes ${boomBonus} off their total, but not below 0` : `also adds ${boomBonus}`;
  return [
    `Whoever plays their last card wins the round at once. ${adds}: ace ${pointsOf(ACE, { ...rules, overrides: undefined })}; ${values[rules.cardPoints]}.`,
    points && `But these differ. ${points}`,
    boomBonus > 0 && `The round's winner ${bonus}.`,
    total,
  ]
    .filter(Boolean)
    .join(' ');
}

function endText({ rounds, target, scoring, goal }: Rules): string {
  const when = rounds === null ? `a round in which a total reaches ${formatWhole(target)}` : counted(rounds, 'round');
  const [best, worst] = scoring === 'penalty' ? ['lowest', 'highest'] : ['highest', 'lowest'];
  return `The game ends after ${when}. The ${best} total wins and the ${worst} loses. The aim is ${goal === 'win' ? 'to win' : 'not to lose'}.`;
}
