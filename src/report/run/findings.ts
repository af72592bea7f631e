// What one cell shows, in a sentence. A difference is claimed only where head-to-head.csv names the better side.

import type { HeadToHeadRow, WinRateRow } from '../../results/tables.js';
import { counted } from '../../support/text.js';
import { isRate, type StrategyFigure } from '../../tally/figures.js';
import { boundedValueOf, Digits, phrase } from '../digits.js';
import { listed, named, type Words, words } from '../document.js';
import { type CellRows, pairOf, type ReportInput, unclearWords } from './cells.js';

const ACHIEVEMENTS: Readonly<Record<StrategyFigure, (value: string) => string>> = {
  win_rate: (value) => `won ${value} of its games`,
  loss_rate: (value) => `lost ${value} of its games`,
  round_win_rate: (value) => `won ${value} of its rounds`,
  points_per_round: (value) => `took ${value} points a round`,
};

export const MAX_NAMED = 4;

/** `lost 40.7% of its games, against 59.3%`. */
function contrast(cell: CellRows, one: WinRateRow, other: WinRateRow): string {
  const { figure } = cell;
  const estimates = [one, other].map((row) => boundedValueOf(row, figure));
  // Shared deals can make a gap much surer than the two figures are, and a clear one must show in their digits.
  const pair = pairOf(cell, one.strategy, other.strategy);
  const digits = new Digits(figure, pair?.better ? [boundedValueOf(pair, 'difference')] : estimates);
  const [ours, theirs] = estimates.map(({ value }) => digits.value(value));
  return `${ACHIEVEMENTS[figure](ours)}, against ${theirs}`;
}

/** The first of the standings against each of the others, if it did better than them all. */
export function clearWins(cell: CellRows): HeadToHeadRow[] | undefined {
  const [first, ...others] = cell.contenders.length > 1 ? cell.contenders : cell.standings;
  const wins = others.flatMap((other) => pairOf(cell, first.strategy, other.strategy) ?? []);
  const beatsAll = wins.length === others.length && wins.every(({ better }) => better === first.strategy);
  return wins.length > 0 && beatsAll ? wins : undefined;
}

/** `a field of x`, or `a field drawn from x and y`. */
export function fieldWords({ fields }: Pick<ReportInput, 'fields'>): Words {
  if (fields.length > MAX_NAMED) return words`a field drawn from ${fields.length} strategies`;
  return words`a field ${fields.length > 1 ? 'drawn from' : 'of'} ${listed(fields.map(named))}`;
}

const againstField = (input: ReportInput): Words => input.fields.length > 0 && words` against ${fieldWords(input)}`;

export function cellFinding(cell: CellRows, input: ReportInput): Words {
  const [first, second] = cell.contenders;
  if (second) return contestFinding(cell, input) ?? rankingFinding(cell, input);
  if (first && input.fields.length > 1) return poolFinding(cell, input);
  const fieldRow = cell.standings.find((row) => row !== first);
  if (first && fieldRow && input.fields.length > 0) return fieldFinding(cell, fieldRow, input.fields[0]);
  const tricks = phrase('tricks_mean', boundedValueOf(cell.summary, 'tricks_mean'), ' tricks on average');
  return words`A round lasted ${tricks}.`;
}

/** Where some of many are out of the running, those that are still in it. */
function contestFinding({ contenders }: CellRows, input: ReportInput): Words {
  const running = contenders.filter(({ best_rank }) => best_rank === 1).map(({ strategy }) => named(strategy));
  if (running.length < 2 || running.length === contenders.length) return undefined;
  const who = running.length > MAX_NAMED ? `${running.length} of the ${contenders.length}` : listed(running);
  return words`No strategy was clearly best${againstField(input)}: ${who} could each be the first.`;
}

/** No one row stands for a pool, so the even share does. */
function poolFinding(cell: CellRows, input: ReportInput): Words {
  const {
    contenders: [hero],
    figure,
    players,
  } = cell;
  const estimate = boundedValueOf(hero, figure);
  const digits = new Digits(figure, [estimate]);
  const even = isRate(figure) && `, where an even share is ${digits.value(1 / players)}`;
  const interval = estimate.low !== null && ` (95% interval ${digits.interval(estimate)})`;
  return words`Against ${fieldWords(input)}, ${named(hero.strategy)} ${ACHIEVEMENTS[figure](digits.value(estimate.value))}${interval}${even}.`;
}

function rankingFinding(cell: CellRows, input: ReportInput): Words {
  const [first, ...others] = cell.contenders;
  const name = named(first.strategy);
  const setting = againstField(input);
  const rival = others.find((other) => pairOf(cell, first.strategy, other.strategy)?.better !== first.strategy);
  if (rival) {
    const why = `that gap ${unclearWords(pairOf(cell, first.strategy, rival.strategy))}`;
    return words`No strategy was clearly best${setting}: ${name} ${contrast(cell, first, rival)} for ${named(rival.strategy)}, but ${why}.`;
  }
  if (others.length === 1) {
    return words`${name} did better than ${named(others[0].strategy)}${setting}: it ${contrast(cell, first, others[0])}.`;
  }
  return words`${name} did best of ${others.length + 1} strategies${setting}: it ${contrast(cell, first, others[0])} for the next, ${named(others[0].strategy)}.`;
}

function fieldFinding(cell: CellRows, fieldRow: WinRateRow, field: string): Words {
  const [hero] = cell.contenders;
  const pair = pairOf(cell, hero.strategy, fieldRow.strategy);
  const figures = `${contrast(cell, hero, fieldRow)} for each seat of the field`;
  if (!pair?.better) {
    return words`${named(hero.strategy)} was not clearly better or worse than a field of ${named(field)}: it ${figures}, but that gap ${unclearWords(pair)}.`;
  }
  const outcome = pair.better === hero.strategy ? 'better' : 'worse';
  return words`${named(hero.strategy)} did ${outcome} than a field of ${named(field)}: it ${figures}.`;
}

/** A duel's one pair is its first strategy against its second. */
export function duelFinding(cell: CellRows, input: ReportInput): Words {
  const { results, strategies, margin } = input;
  const [a, b] = strategies.map(named);
  const setting = againstField(input);
  const [{ better }] = cell.pairs;
  const within = `${Number((Number(margin) * 100).toPrecision(6))} percentage points`;
  const verdict = {
    better: words`${a} is better than ${b}${setting}: it`,
    worse: words`${a} is worse than ${b}${setting}: it`,
    equal: words`${a} and ${b} are equal to within ${within}${setting}${better && words`, though ${named(better)} is better by less than that`}: the first`,
    inconclusive: words`After ${counted(cell.summary.games, 'game')}, the duel of ${a} and ${b}${setting} is inconclusive: the first`,
  }[results.verdict ?? 'inconclusive'];
  const [one, other] = strategies.flatMap((label) => cell.standings.filter((row) => row.strategy === label));
  const gap = boundedValueOf(cell.pairs[0], 'difference');
  const size = new Digits(cell.figure, [gap], 'change').phrase(gap, ' percentage points');
  return words`${verdict} ${contrast(cell, one, other)}, a difference of ${size}.`;
}
