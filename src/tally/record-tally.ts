// What strategies record, as sections of a tally: one for each group of each statistic.

import type { Fault } from '../player/fault.js';
import { excessOf, type Recorder, type RecordGroup } from '../player/recorder.js';
import { pluginLocation } from '../plugins/locate.js';
import { type Packed, RATIO_SUMS, type RatioSums, Sums } from '../stats/sums.js';
import { groupBy } from '../support/lists.js';
import type { Tally, TallyTotal } from './tally.js';

/**
 * A deal's values are added in the order of play, so their sum is the same on any worker. One that is not whole is
 * then counted in units this fine, since only whole numbers add up alike in any batches.
 */
const FINE_UNITS = 1e12;
/** Sums take no negative numbers, and are quick only with small ones. So a deal goes into one of four ratios. */
const Part = { negative: 1, fine: 2 } as const;
const PARTS = 4;
/** After the ratios: how many of the values were not booleans. */
const NUMBERS = PARTS * RATIO_SUMS;
export const RECORD_SECTION_LENGTH = NUMBERS + 1;

export interface RecordKey {
  readonly strategy: number;
  readonly name: string;
  /** '' for values that were given none. */
  readonly by: string;
}

/** The plugin's `file:line` at which a batch first recorded a name. */
export interface RecordCall {
  readonly strategy: number;
  readonly name: string;
  readonly location?: string;
}

export const recordSection = ({ strategy, name, by }: RecordKey): string => ['record', strategy, name, by].join('\t');

/** Undefined for a section of any other kind. */
export function recordKeyOf(section: string): RecordKey | undefined {
  const [kind, strategy, name, by] = section.split('\t');
  return kind === 'record' && by !== undefined ? { strategy: Number(strategy), name, by } : undefined;
}

/** Sums the deals of one batch. */
export class RecordTallier {
  /** By strategy. */
  private readonly sums: Map<RecordGroup, Sums>[];

  /** `recorders` has one for each strategy, and they start afresh. */
  constructor(private readonly recorders: readonly Recorder[]) {
    for (const recorder of recorders) recorder.reset();
    this.sums = recorders.map(() => new Map());
  }

  endDeal(): void {
    const { recorders } = this;
    for (let strategy = 0; strategy < recorders.length; strategy++) {
      if (recorders[strategy].touched.length > 0) this.addDeal(recorders[strategy], this.sums[strategy]);
    }
  }

  sections(): Record<string, Packed> {
    return Object.fromEntries(
      this.sums.flatMap((own, strategy) =>
        [...own].map(([{ name, by }, sums]) => [recordSection({ strategy, name, by }), sums.toPacked()]),
      ),
    );
  }

  calls(): RecordCall[] {
    return this.recorders.flatMap((recorder, strategy) =>
      recorder
        .firstCalls()
        .map(({ name, location, stack }) => ({ strategy, name, location: location ?? pluginLocation(stack) })),
    );
  }

  private addDeal(recorder: Recorder, own: Map<RecordGroup, Sums>): void {
    for (const group of recorder.touched) {
      const { sum, count, numbers } = group;
      let sums = own.get(group);
      if (!sums) {
        sums = new Sums(RECORD_SECTION_LENGTH);
        own.set(group, sums);
      }
      const sign = sum < 0 ? Part.negative : 0;
      if (Number.isInteger(sum)) sums.addRatio(sign, Math.abs(sum), count);
      else sums.addRatio(sign | Part.fine, Math.round(Math.abs(sum) * FINE_UNITS), count);
      sums.add(NUMBERS, numbers, 1);
    }
    recorder.empty();
  }
}

export interface RecordSums {
  readonly count: number;
  /** Whether every value was true or false. */
  readonly isRate: boolean;
  /** Of the values to their count. Its units are the deals that had a value. */
  readonly ratio: RatioSums;
}

export function recordSumsOf(section: Sums): RecordSums {
  const parts = Array.from({ length: PARTS }, (_, part) => section.ratioAt(part));
  const scale = BigInt(parts.some(({ units }, part) => part & Part.fine && units > 0) ? FINE_UNITS : 1);
  const ratio = { units: 0, y: 0n, x: 0n, yy: 0n, xy: 0n, xx: 0n };
  for (const [part, { units, y, x, yy, xy, xx }] of parts.entries()) {
    const factor = (part & Part.negative ? -1n : 1n) * (part & Part.fine ? 1n : scale);
    ratio.units += units;
    ratio.y += y * factor;
    ratio.x += x * scale;
    ratio.yy += yy * factor ** 2n;
    ratio.xy += xy * factor * scale;
    ratio.xx += xx * scale ** 2n;
  }
  return { count: Number(ratio.x / scale), isRate: section.at(NUMBERS) === 0, ratio };
}

/** A worker sees only its batch. This is the fault of a strategy that passes a limit once `tally` joins `total`. */
export function excessWith(total: TallyTotal, tally: Tally, recordCalls: readonly RecordCall[]): Fault | undefined {
  if (recordCalls.length === 0) return undefined;
  const known = total.sections;
  const added = Object.keys(tally.sections).filter((section) => !known.has(section));
  if (added.length === 0) return undefined;
  const keys = [...known.keys(), ...added].flatMap((section) => recordKeyOf(section) ?? []);
  for (const [strategy, own] of groupBy(keys, (key) => key.strategy)) {
    for (const [index, [name, groups]] of [...groupBy(own, (key) => key.name)].entries()) {
      const detail = excessOf(index + 1, name, groups.length);
      if (!detail) continue;
      const location = recordCalls.find((call) => call.strategy === strategy && call.name === name)?.location;
      return { kind: 'limit', strategy, detail, location };
    }
  }
  return undefined;
}
