// A game's record, trick by trick, for people.

import { type Card, cardsText, formatCard } from '../../engine/cards.js';
import { NO_SEAT } from '../../engine/constants.js';
import type { RoundRecord } from '../../engine/records.js';
import { type Turn, turnsOf } from '../../engine/records.js';
import { goalWords, type Rules } from '../../engine/rules.js';
import { costOfPlayed, type Decision, type GameRecord, isCostly } from '../../player/game-record.js';
import { sum } from '../../stats/sums.js';
import { counted, harmless } from '../../support/text.js';
import { DECIDED_BY } from '../../table/data.js';

const ACTION_WIDTH = 26;

/** With `onlyRound`, it tells that round and how the game ended. */
export function recordAccount(record: GameRecord, rules: Rules, onlyRound: number | null): string {
  const { variant, game, deal, strategies, totals, rounds, ending, judge } = record;
  const names = strategies.map((label, seat) => `seat ${seat} (${label})`);
  const lines = [`Game ${game}, deal ${deal}: ${variant}, ${strategies.length} players`];
  const width = Math.max(...names.map((name) => name.length));
  const columns = names.map((name) => name.padEnd(width));
  const isTold = (round: number): boolean => round === (onlyRound ?? round);
  const decisions = record.decisions?.filter(({ round }) => isTold(round)) ?? [];
  for (const [index, round] of rounds.entries()) {
    if (!isTold(index)) continue;
    const costly = decisions.filter((decision) => decision.round === index && isCostly(costOfPlayed(decision)));
    const marks = new Map(costly.map((decision) => [decision.event, markOf(decision)]));
    lines.push(
      '',
      `Round ${index}`,
      ...round.hands.map((hand, seat) => `  ${columns[seat]}  is dealt ${handText(hand)}`),
    );
    lines.push(
      `  The stock, from the top: ${cardsText(round.stock) || 'nothing'}`,
      ...trickLines(round, names, columns, marks),
    );
    if (round.winner === NO_SEAT) break;
    lines.push(`  Boom! The round goes to ${names[round.winner]}.`);
    for (const [seat, points] of round.points.entries()) {
      const [added, total] = [(rounds[index - 1]?.totals[seat] ?? 0) + points, round.totals[seat]];
      const score = `adds ${points}, total ${added === total ? '' : `${added} becomes `}${total}`.padEnd(ACTION_WIDTH);
      lines.push(`    ${columns[seat]}  ${score}  left ${handText(round.handsLeft[seat])}`);
    }
  }
  if (onlyRound !== null && onlyRound >= rounds.length)
    lines.push('', `It ended before round ${onlyRound}. Rounds count from 0.`);
  if (ending) {
    const listed = (seats: readonly number[]): string =>
      `${seats.map((seat) => names[seat]).join(' and ')}, on ${totals[seats[0]]}`;
    lines.push('', `Winner: ${listed(ending.winners)}. Loser: ${listed(ending.losers)}.`);
  }
  if (decisions.length > 0) {
    const luck = onlyRound === null ? record.luck : undefined;
    const bySeat = columns.map((name, seat) => {
      const own = luck
        ? `, luck ${luck.seats[seat].luck > 0 ? '+' : ''}${percentagePoints(luck.seats[seat].luck)}`
        : '';
      return `  ${name}  ${sumUp(decisions.filter((one) => one.seat === seat))}${own}`;
    });
    lines.push(
      '',
      `Judged by ${judge}, in percentage points of the ${goalWords(rules)}. A "?" marks a costly card.`,
      ...bySeat,
    );
    if (luck) lines.push(DECIDED_BY[luck.decidedBy]);
  }
  return harmless(`${lines.join('\n')}\n`);
}

const percentagePoints = (chance: number): string => (100 * chance).toFixed(1).replace('-0.0', '0.0');

function markOf(decision: Decision): string {
  const { chanceCost, chanceCostLow, chanceCostHigh } = costOfPlayed(decision);
  const [played, best] = [decision.played, decision.judgement?.best as Card].map(formatCard);
  const interval = decision.judgement?.isSolved
    ? 'solved'
    : [chanceCostLow, chanceCostHigh].map(percentagePoints).join(' to ');
  return `? ${played} costs ${percentagePoints(chanceCost)} percentage points (${interval}) against ${best}`;
}

function sumUp(decisions: readonly Decision[]): string {
  const agreed = decisions.filter(({ played, judgement }) => played === judgement?.best).length;
  const cost = percentagePoints(sum(decisions.map((decision) => costOfPlayed(decision).chanceCost)));
  const marked = decisions.map(costOfPlayed).filter(isCostly).length;
  return `${counted(decisions.length, 'decision')}, ${agreed} as the judge, ${marked} marked; cost ${cost} in all`;
}

/** `marks` are by the index of an event. */
function trickLines(
  round: RoundRecord,
  names: readonly string[],
  columns: readonly string[],
  marks: ReadonlyMap<number, string>,
): string[] {
  const lines: string[] = [];
  for (const turn of turnsOf(round)) {
    const { type, seat, card, trick } = turn;
    if (type === 'turn-up') {
      lines.push(`  Trick ${trick}`, `    ${formatCard(card)} is turned up. First to play: ${names[round.leader]}.`);
      continue;
    }
    if (type === 'lead') {
      if (trick > 1) lines.push(`    The trick goes to ${names[seat]}.`);
      lines.push(`  Trick ${trick}`);
    }
    lines.push(`    ${columns[seat]}  ${actionOf(turn).padEnd(ACTION_WIDTH)}  held ${handText(turn.handBefore)}`);
    if (turn.reshuffle) lines.push(`      The new stock, from the top: ${cardsText(turn.reshuffle.stock)}`);
    if (marks.has(turn.event)) lines.push(`    ${' '.repeat(columns[seat].length)}  ${marks.get(turn.event)}`);
  }
  return lines;
}

function actionOf({ type, card, drawn, reshuffle }: Turn): string {
  const action = type === 'pass' ? 'passes' : `${type === 'lead' ? 'leads' : 'plays'} ${formatCard(card)}`;
  const draws = (start: number, end?: number): string =>
    drawn.slice(start, end).length > 0 ? `draws ${cardsText(drawn.slice(start, end))}, ` : '';
  return (reshuffle ? `${draws(0, reshuffle.after)}reshuffles, ${draws(reshuffle.after)}` : draws(0)) + action;
}

function handText(hand: readonly Card[]): string {
  return cardsText(hand.toSorted((a, b) => a - b)) || 'nothing';
}
