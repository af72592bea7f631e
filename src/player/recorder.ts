// A strategy's own statistics, as `context.record` gathers them.
import { inspect } from 'node:util';
import { isScoring } from '../engine/score-cards.js';
import { FaultError } from './fault.js';

/** Adds a value to the statistic `name`. `by`, a whole number or a short text, splits the statistic into groups. */
export type RecordValue = (name: string, value: number | boolean, by?: number | string) => void;

/** For a program's calls, whose `file:line` no stack shows. */
export type RecordValueAt = (...call: [...Parameters<RecordValue>, location?: string]) => void;

/** Where a call was made. */
interface Place {
  readonly location: string | undefined;
  readonly stack: string | undefined;
}

/** Names are counted for each strategy, and groups for each name. */
const RECORD_LIMITS = { names: 32, groups: 128, characters: 60, value: 1e12 } as const;

/** One group of one statistic, with what has been added to it since it was last taken. */
export interface RecordGroup {
  readonly name: string;
  /** '' for values that were given none. */
  readonly by: string;
  sum: number;
  count: number;
  /** How many of the values were not booleans. */
  numbers: number;
}

interface Named {
  /** Of the first call that gave its name. */
  readonly place: Place;
  readonly groups: Map<string, RecordGroup>;
  /** The same, by `by` as it was given: 3 and '3' are one group. */
  readonly given: Map<unknown, RecordGroup>;
}

/** For a context whose game is not the real one. */
export const recordNothing: RecordValue = () => {};

export class Recorder {
  /** Those that have had a value since the list was last emptied. */
  readonly touched: RecordGroup[] = [];
  /**
   * Set once a limit is passed. It is not thrown into the plugin: which call passes a limit depends on the games that
   * this thread has had, and that must never change the play.
   */
  excess: FaultError | undefined;
  private readonly statistics = new Map<string, Named>();

  readonly record: RecordValueAt = (name, value, by, location) => {
    if (isScoring()) return;
    const isNumber = typeof value === 'number';
    if (isNumber ? !(Math.abs(value) <= RECORD_LIMITS.value) : typeof value !== 'boolean') refuseValue(name, value);
    const group = this.statistics.get(name)?.given.get(by) ?? this.open(name, by, location);
    if (!group) return;
    if (group.count++ === 0) this.touched.push(group);
    group.sum += +value;
    group.numbers += +isNumber;
  };

  /** Where the plugin first gave each name. */
  firstCalls(): (Place & { name: string })[] {
    return [...this.statistics].map(([name, { place }]) => ({ name, ...place }));
  }

  /** Forgets the values, but not the names and groups. */
  empty(): void {
    for (const group of this.touched) group.sum = group.count = group.numbers = 0;
    this.touched.length = 0;
  }

  /** Forgets the names and groups too. */
  reset(): void {
    this.empty();
    this.statistics.clear();
    this.excess = undefined;
  }

  private open(
    name: string,
    given: number | string | undefined,
    location: string | undefined,
  ): RecordGroup | undefined {
    if (!isShortText(name)) throw new TypeError(`record's name must be ${SHORT_TEXT}, not ${shown(name)}.`);
    if (given !== undefined && !Number.isSafeInteger(given) && !isShortText(given)) {
      throw new TypeError(
        `record(${shown(name)}) must be split by a whole number or ${SHORT_TEXT}, not ${shown(given)}.`,
      );
    }
    if (this.excess) return undefined;
    const statistic = this.statistics.get(name) ?? {
      place: { location, stack: new Error().stack },
      groups: new Map(),
      given: new Map(),
    };
    const by = String(given ?? '');
    const group = statistic.groups.get(by) ?? { name, by, sum: 0, count: 0, numbers: 0 };
    this.statistics.set(name, statistic);
    statistic.groups.set(by, group);
    statistic.given.set(given, group);
    const detail = excessOf(this.statistics.size, name, statistic.groups.size);
    if (detail) this.excess = new FaultError({ kind: 'limit', detail, location }, new Error().stack);
    return group;
  }
}

/** What a strategy has done wrong, if it has so many names, and `name` has so many groups. */
export function excessOf(names: number, name: string, groups: number): string | undefined {
  if (names > RECORD_LIMITS.names) {
    return `recorded more than ${RECORD_LIMITS.names} names. Keep the name fixed, and give what varies as the third argument of record`;
  }
  return groups > RECORD_LIMITS.groups
    ? `split ${JSON.stringify(name)} into more than ${RECORD_LIMITS.groups} groups. Round or cap the third argument of record`
    : undefined;
}

const SHORT_TEXT = `one line of 1 to ${RECORD_LIMITS.characters} characters`;

function isShortText(text: unknown): text is string {
  return typeof text === 'string' && text.trim() !== '' && SHORT_LINE.test(text);
}

const SHORT_LINE = new RegExp(`^[^\\p{Cc}\\p{Cs}]{1,${RECORD_LIMITS.characters}}$`, 'u');

const shown = (value: unknown): string => inspect(value, { depth: 0, maxStringLength: 80, breakLength: Infinity });

function refuseValue(name: unknown, value: unknown): never {
  const most = RECORD_LIMITS.value.toExponential().replace('+', '');
  throw new TypeError(
    `record(${shown(name)}) takes true, false or a number from -${most} to ${most}, not ${shown(value)}.`,
  );
}
