import * as constants from '../engine/constants.js';
import { type Rules, tableRulesOf } from '../engine/rules.js';
import { dealCounts, type Scoresheet } from '../engine/scoresheet.js';
import { Sums } from '../stats/sums.js';
import { FIGURES, figureOf, type Metric, type Scope } from './figures.js';
import * as tally from './tally.js';

const { POSITION_COUNTS, STRATEGY_COUNTS, TABLE_COUNTS, WAITING_DEALS } = constants;
const { countsOf, groupSection, meetingsWidth, pairIndex, ratioSection } = tally;

/** A section, with the places among a scope's counts of its numerator and denominator. */
interface Ratio {
  readonly sums: Sums;
  readonly y: number;
  readonly x: number;
}

/** Sums deals into a tally, and allocates nothing for any. One must have its tally taken before another is used. */
export class Tallier {
  private readonly counts: ReturnType<typeof dealCounts>;
  private readonly sections: Record<string, Sums>;
  private readonly ratios: Record<Scope, Ratio[]>;
  /** By count. Empty unless the match is paired. */
  private readonly byGroup: Record<Scope, Sums[]>;
  private readonly metric: Ratio;
  private readonly players: number;
  private readonly groups: number;
  private readonly width: number;
  /** By row: the group of its deal. */
  private readonly rowGroups = new Int32Array(WAITING_DEALS);
  private rowCount = 0;
  private presentCount = 0;
  private deals = 0;

  constructor(
    match: tally.TallyShape & { metric: Metric; rules: Rules },
    private readonly strategies: number,
  ) {
    const lengths = Object.entries(tally.sectionLengths(match, strategies));
    const sections = Object.fromEntries(lengths.map(([name, length]) => [name, new Sums(length)]));
    const ratioOf = (scope: Scope, figure: string): Ratio => ({
      sums: sections[ratioSection(scope, figure)],
      y: countsOf(scope).indexOf(FIGURES[scope][figure].of),
      x: countsOf(scope === 'position' ? 'table' : scope).indexOf(FIGURES[scope][figure].per),
    });
    this.sections = sections;
    this.ratios = byScope((scope) => Object.keys(FIGURES[scope]).map((figure) => ratioOf(scope, figure)));
    this.byGroup = byScope((scope) => countsOf(scope).flatMap((count) => sections[groupSection(scope, count)] ?? []));
    this.metric = ratioOf('strategy', figureOf(match.metric));
    this.players = match.players;
    this.groups = match.dealGroups;
    this.counts = dealCounts(tableRulesOf(match.rules, match.players), strategies);
    this.width = this.counts.rows.length / WAITING_DEALS;
  }

  /** So many games of the deal in hand, whose sheets lie in a row from `first` on. Their rules must be in force. */
  addGames(first: Scoresheet, count: number): void {
    this.presentCount = first.addToDeal(count, this.rowCount * this.width, this.strategies, this.presentCount);
  }

  endDeal(deal: number): void {
    const group = this.groups > 0 ? (deal % this.groups) | 0 : 0;
    // From the back, so that each strategy meets those before it while their counts still stand.
    while (this.presentCount > 0) this.addStrategy(this.counts.present[--this.presentCount], group);
    this.deals++;
    this.rowGroups[this.rowCount++] = group;
    if (this.rowCount === WAITING_DEALS) this.addRows();
  }

  /** The deals since the last call, with the two sections that others count. */
  takeTally(faults: readonly number[], lengths: readonly number[]): tally.Tally {
    this.addRows();
    const sections = Object.entries(this.sections).map(([name, sums]) => [name, sums.toPacked()]);
    const taken = { deals: this.deals, sections: { ...Object.fromEntries(sections), lengths, faults: [...faults] } };
    for (const sums of Object.values(this.sections)) sums.clear();
    this.deals = 0;
    return taken;
  }

  private addRows(): void {
    const { width, ratios, byGroup } = this;
    const rows = this.counts.rows.subarray(0, this.rowCount * width);
    for (const { sums, y, x } of ratios.table) sums.addRatios(0, rows, width, y, x);
    for (const { sums, y, x } of ratios.position) {
      for (let position = 0; position < this.players; position++)
        sums.addRatios(position, rows, width, TABLE_COUNTS + position * POSITION_COUNTS + y, x);
    }
    // The first leader's counts come straight after the table's.
    for (const [column, sums] of [...byGroup.table, ...byGroup.position].entries()) {
      for (let row = 0; row < this.rowCount; row++) sums.add(this.rowGroups[row], rows[row * width + column], 1);
    }
    rows.fill(0);
    this.rowCount = 0;
  }

  private addStrategy(strategy: number, group: number): void {
    const { byStrategy: counts, present } = this.counts;
    const ratios = this.ratios.strategy;
    const byGroup = this.byGroup.strategy;
    const start = strategy * STRATEGY_COUNTS;
    for (let index = 0; index < ratios.length; index++) {
      const { sums, y, x } = ratios[index];
      sums.addRatio(strategy, counts[start + y], counts[start + x]);
    }
    for (let count = 0; count < byGroup.length; count++)
      byGroup[count].add(group * this.strategies + strategy, counts[start + count], 1);
    const { y, x } = this.metric;
    for (let index = 0; index < this.presentCount; index++) {
      const first = Math.min(strategy, present[index]);
      const second = Math.max(strategy, present[index]);
      const a = first * STRATEGY_COUNTS;
      const b = second * STRATEGY_COUNTS;
      this.sections.pairs.addPair(pairIndex(first, second), counts[a + y], counts[a + x], counts[b + y], counts[b + x]);
      this.addMatchup(first, second, group);
    }
    for (let index = 0; index < STRATEGY_COUNTS; index++) counts[start + index] = 0;
  }

  private addMatchup(first: number, second: number, group: number): void {
    const { strategies } = this;
    const { halvesAhead } = this.counts;
    const ahead = halvesAhead[first * strategies + second];
    const behind = halvesAhead[second * strategies + first];
    // Against a field, the listed strategies play the same deal but never meet.
    if (ahead + behind === 0) return;
    halvesAhead[first * strategies + second] = halvesAhead[second * strategies + first] = 0;
    const pair = pairIndex(first, second);
    const { meetings, meetingsByGroup } = this.sections;
    meetings.addRatio(pair, ahead, ahead + behind);
    if (this.groups === 0) return;
    const start = group * meetingsWidth(strategies);
    meetingsByGroup.add(start + first, ahead, 1);
    meetingsByGroup.add(start + second, behind, 1);
    meetingsByGroup.add(start + strategies + pair, (ahead + behind) >> 1, 1);
  }
}

function byScope<Value>(valueFor: (scope: Scope) => Value): Record<Scope, Value> {
  return { table: valueFor('table'), position: valueFor('position'), strategy: valueFor('strategy') };
}
