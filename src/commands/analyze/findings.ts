// An analysis in words, for both the terminal and the report.

import { type BoundedValue, boundedValueOf, Digits } from '../../report/digits.js';
import { type Html, html, named } from '../../report/markup.js';
import { cellName } from '../../run/plan.js';
import { isSignificant, MIN_UNITS } from '../../stats/inference.js';
import { counted, formatWhole } from '../../support/text.js';
import type { Analysis, MistakeRow, SituationRow } from './analysis.js';
import { situationWords } from './situations.js';
import type { Mistake } from './worst.js';

export interface Findings {
  readonly analysis: Analysis;
  /** One for each row of `analysis.mistakes`, with the record of its game and the command that shows it. */
  readonly worst: readonly (Mistake & { readonly command: string })[];
}

const COSTLIEST_LISTED = 8;

export const costOf = (row: SituationRow | MistakeRow): BoundedValue => boundedValueOf(row, 'cost');

export const costDigits = (costs: readonly BoundedValue[]): Digits => new Digits('margin_mean', costs);

export const percent = (share: number | null): string =>
  share === null ? '–' : new Digits('win_rate', []).value(share);

export function factsOf(analysis: Analysis): string {
  const { games, deals, decisions, seed } = analysis;
  const counts = `${counted(decisions, 'decision')} in ${counted(games, 'game')} of ${counted(deals, 'deal')}`;
  return `${cellName(analysis)}; ${counts}; seed ${seed}`;
}

export function verdictOf(analysis: Analysis): Html {
  const [strategy, judge] = [analysis.strategy, analysis.judge].map(named);
  if (analysis.decisions === 0) return html`${strategy} never had a choice of cards.`;
  if (analysis.agreement === 1) return html`${strategy} played the same card as ${judge} at every decision.`;
  const cost = boundedValueOf(analysis, 'cost_per_round');
  const size = costDigits([cost]).phrase(cost, ' points a round');
  if (cost.low === null || cost.high === null) {
    return html`Against ${judge}, ${strategy} shows a cost of ${size}, which may be noise: an interval needs ${MIN_UNITS} deals.`;
  }
  if (cost.low > 0) return html`Against ${judge}, ${strategy} gives up ${size}.`;
  return cost.high < 0
    ? html`${strategy} chose better than its judge, ${judge}: its cost is ${size}.`
    : html`Against ${judge}, ${strategy} shows no cost beyond noise: ${size}.`;
}

export function decisionsSentences(analysis: Analysis): string {
  const cost = boundedValueOf(analysis, 'cost_per_decision');
  return [
    `It plays the judge's card in ${percent(analysis.agreement)} of its decisions.`,
    `A decision costs ${costDigits([cost]).phrase(cost, ' points')}.`,
    "A cost is the points of margin that a card gives up against the judge's, estimated from what the seat knew.",
  ].join(' ');
}

/** Those whose cost is more than noise, by all that they cost. */
export function costliestSituations({ situations }: Analysis): SituationRow[] {
  const totalOf = ({ cost, decisions }: SituationRow): number => Number(cost) * decisions;
  return situations
    .filter(isLeak)
    .sort((a, b) => totalOf(b) - totalOf(a))
    .slice(0, COSTLIEST_LISTED);
}

/** A common situation costs much by being common, so this names the one that costs most beyond what its turn usually does. */
export function leakSentence({ situations, decisions }: Analysis): string | undefined {
  const usualFor = ({ turn }: SituationRow): number =>
    Number(situations.find((row) => row.turn === turn && row.by === 'all')?.cost);
  const excessOf = (row: SituationRow): number => (Number(row.cost) - usualFor(row)) * row.decisions;
  const leaks = situations.filter((row) => isLeak(row) && Number(row.cost_low) > usualFor(row));
  const [leak] = leaks.sort((a, b) => excessOf(b) - excessOf(a));
  if (!leak) return undefined;
  const each = costDigits([costOf(leak)]).phrase(costOf(leak), ' points each');
  return `Look first at ${situationWords(leak)}: ${percent(leak.decisions / decisions)} of the decisions, at ${each}.`;
}

export const NO_LEAK = 'In no situation is the cost clearly above 0.';

function isLeak({ by, cost, p_value }: SituationRow): boolean {
  return by !== 'all' && Number(cost) > 0 && isSignificant(p_value);
}

/** Shares of a cost that may be none would be noise. */
export function shareText({ cost_per_decision_low: low }: Analysis, { share }: SituationRow): string {
  return percent(Number(low) > 0 ? share : null);
}

export function placeWords({ game, round, trick, seat }: MistakeRow): string {
  return `Game ${game}, round ${round}, trick ${trick}, seat ${seat}`;
}

export function positionWords({ hand, trick_cards, other_hands, stock }: MistakeRow): string {
  const turn = trick_cards === '' ? 'To lead' : `After ${trick_cards},`;
  return `${turn} with ${hand}. Others hold ${other_hands.replaceAll(' ', ', ')}; stock ${stock}.`;
}

export function mistakeWords(row: MistakeRow): string {
  const cost = costOf(row);
  const digits = costDigits([]);
  return `${row.played} instead of ${row.better} costs ${digits.value(cost.value)} (${digits.interval(cost)})`;
}

export function faultsSentence({ strategy, faults }: Analysis): string {
  return `A random card was played for ${strategy} after each of its faults (${formatWhole(faults)}). Those count as its decisions.`;
}
