// A game's record, trick by trick, for people.
import { type Card, formatCard } from '../../engine/cards.js';
import { NO_SEAT } from '../../engine/constants.js';
import type { GameEvent, RoundRecord } from '../../engine/records.js';
import { counted, harmless } from '../../support/text.js';
import { costOfPlayed, isCostly, type JudgedDecision } from '../judge/judge.js';
import type { GameRecord } from './record.js';

/** One player's part in a trick: any draws, then a card or a pass. */
interface Turn {
  readonly last: GameEvent;
  /** The index of `last` among the round's events. */
  readonly event: number;
  readonly drawn: readonly Card[];
  readonly handBefore: readonly Card[];
}

/** The seats that share the win and the loss; null for a game that a fault cut short. */
export type Ending = { readonly winners: readonly number[]; readonly losers: readonly number[] } | null;

const ACTION_WIDTH = 26;

/** With `onlyRound`, it tells that round and how the game ended. */
export function recordAccount(record: GameRecord, ending: Ending, onlyRound?: number): string {
  const { variant, game, deal, strategies, rounds, judged } = record;
  const names = strategies.map((label, seat) => `seat ${seat} (${label})`);
  const lines = [`Game ${game}, deal ${deal}: ${variant}, ${strategies.length} players`];
  const width = Math.max(...names.map((name) => name.length));
  const columns = names.map((name) => name.padEnd(width));
  const totals = strategies.map(() => 0);
  const isTold = (round: number): boolean => round === (onlyRound ?? round);
  const decisions = judged?.decisions.filter(({ round }) => isTold(round)) ?? [];
  for (const [index, round] of rounds.entries()) {
    for (const [seat, points] of round.points.entries()) totals[seat] += points;
    if (!isTold(index)) continue;
    const costly = decisions.filter((decision) => decision.round === index && isCostly(decision));
    const marks = new Map(costly.map((decision) => [decision.event, markOf(decision)]));
    lines.push(
      '',
      `Round ${index}`,
      ...round.hands.map((hand, seat) => `  ${columns[seat]}  is dealt ${handText(hand)}`),
    );
    lines.push(`  The stock, from the top: ${cardsText(round.stock)}`, ...trickLines(round, names, columns, marks));
    if (round.winner === NO_SEAT) break;
    lines.push(`  Boom! The round goes to ${names[round.winner]}.`);
    for (const [seat, points] of round.points.entries()) {
      const score = `adds ${points}, total ${totals[seat]}`.padEnd(ACTION_WIDTH);
      lines.push(`    ${columns[seat]}  ${score}  left ${handText(round.handsLeft[seat])}`);
    }
  }
  if (Number(onlyRound) >= rounds.length) lines.push('', `It ended before round ${onlyRound}. Rounds count from 0.`);
  if (ending) {
    const listed = (seats: readonly number[]): string =>
      `${seats.map((seat) => names[seat]).join(' and ')}, on ${totals[seats[0]]}`;
    lines.push('', `Winner: ${listed(ending.winners)}. Loser: ${listed(ending.losers)}.`);
  }
  if (judged && decisions.length > 0) {
    const bySeat = columns.map((name, seat) => `  ${name}  ${sumUp(decisions.filter((one) => one.seat === seat))}`);
    lines.push('', `Judged by ${judged.judge}, in points of margin. A "?" marks a costly card.`, ...bySeat);
  }
  return harmless(`${lines.join('\n')}\n`);
}

function markOf(decision: JudgedDecision): string {
  const { cost, costLow, costHigh } = costOfPlayed(decision);
  const [played, best] = [decision.played, decision.best].map(formatCard);
  return `? ${played} costs ${cost.toFixed(1)} points (${costLow.toFixed(1)} to ${costHigh.toFixed(1)}) against ${best}`;
}

function sumUp(decisions: readonly JudgedDecision[]): string {
  const agreed = decisions.filter(({ played, best }) => played === best).length;
  const cost = decisions.reduce((sum, decision) => sum + costOfPlayed(decision).cost, 0);
  const marked = decisions.filter(isCostly).length;
  return `${counted(decisions.length, 'decision')}, ${agreed} as the judge, ${marked} marked; cost ${cost.toFixed(1)} in all`;
}

/** `marks` are by the index of an event. */
function trickLines(
  round: RoundRecord,
  names: readonly string[],
  columns: readonly string[],
  marks: ReadonlyMap<number, string>,
): string[] {
  const lines: string[] = [];
  let tricks = 0;
  for (const turn of turnsOf(round)) {
    const { type, seat } = turn.last;
    if (type === 'turn-up') {
      lines.push(
        `  Trick ${++tricks}`,
        `    ${formatCard(turn.last.card)} is turned up. First to play: ${names[round.leader]}.`,
      );
      continue;
    }
    if (type === 'lead') {
      if (tricks > 0) lines.push(`    The trick goes to ${names[seat]}.`);
      lines.push(`  Trick ${++tricks}`);
    }
    lines.push(`    ${columns[seat]}  ${actionOf(turn).padEnd(ACTION_WIDTH)}  held ${handText(turn.handBefore)}`);
    if (marks.has(turn.event)) lines.push(`    ${' '.repeat(columns[seat].length)}  ${marks.get(turn.event)}`);
  }
  return lines;
}

function* turnsOf({ hands: dealt, events }: RoundRecord): Generator<Turn> {
  const hands = dealt.map((hand) => [...hand]);
  let drawn: Card[] = [];
  for (const [index, event] of events.entries()) {
    if (event.type === 'draw') {
      drawn.push(event.card as Card);
      continue;
    }
    const hand = hands[event.seat];
    yield { last: event, event: index, drawn, handBefore: [...hand] };
    hand.push(...drawn);
    if (event.type === 'lead' || event.type === 'follow') hand.splice(hand.indexOf(event.card), 1);
    drawn = [];
  }
}

function actionOf({ last, drawn }: Turn): string {
  const action =
    last.type === 'pass' ? 'passes' : `${last.type === 'lead' ? 'leads' : 'plays'} ${formatCard(last.card as Card)}`;
  return drawn.length > 0 ? `draws ${cardsText(drawn)}, ${action}` : action;
}

function cardsText(cards: readonly Card[]): string {
  return cards.map(formatCard).join(' ') || 'nothing';
}

function handText(hand: readonly Card[]): string {
  return cardsText(hand.toSorted((a, b) => a - b));
}
