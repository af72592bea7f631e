// The shapes of a plan's parts, of batches and of their results, for reading them back from a file or from another machine.

import * as v from 'valibot';
import { DECK, formatCard } from '../engine/cards.js';
import { MAX_CARDS, MAX_TABLED_TOTALS, MAX_TRICKS } from '../engine/constants.js';
import {
  areRuleValues,
  type Follows,
  type Overrides,
  type Rules,
  STANDARD_RULES,
  seatingProblem,
} from '../engine/rules.js';
import { LIMITS, OPTIONS } from '../options/table.js';
import { FAULT_KINDS, type Fault, PHASES, type Position } from '../player/fault.js';
import { ANSWERS } from '../player/variant-rules.js';
import { allStrategies, labelsOf } from '../plugins/participants.js';
import { UNREPEATABLE } from '../plugins/strategy-ref.js';
import { type Packed, unpackedLength } from '../stats/sums.js';
import { csvFields } from '../support/csv.js';
import { byName, CountSchema } from '../support/schemas.js';
import { METRICS } from '../tally/figures.js';
import { RECORD_SECTION_LENGTH, type RecordCall, recordKeyOf } from '../tally/record-tally.js';
import { sectionLengths, type Tally } from '../tally/tally.js';
import { type Batch, type BatchResult, type Match, type Played, seatsOf } from './batch.js';
import type { Cell } from './plan.js';
import { gamesPerDeal } from './seating.js';

/** A schema drops the fields that it does not name, so the compiler must ask for each, the optional ones too. */
type EveryField<Shape> = Record<keyof Shape, v.GenericSchema>;

const CardTextSchema = v.picklist(DECK.map(formatCard));
const answerSchema = <Value>(name: keyof Overrides) => v.custom<Value>(ANSWERS[name].fits);
const LeadsSchema = v.pipe(
  v.string(),
  v.check((leads) => v.is(v.array(CardTextSchema), leads.split(' '))),
);
const byLeadsSchema = <Value>(name: keyof Overrides) =>
  v.optional(v.array(v.object({ leads: LeadsSchema, cards: v.record(CardTextSchema, answerSchema<Value>(name)) })));
const TotalSchema = v.pipe(
  v.string(),
  v.check((total) => /^(?:0|[1-9]\d*)$/.test(total) && +total < MAX_TABLED_TOTALS),
);
const OverridesSchema = v.strictObject({
  points: v.optional(v.record(CardTextSchema, answerSchema<number>('points'))),
  follows: byLeadsSchema<Follows>('follows'),
  strength: byLeadsSchema<number>('strength'),
  total: v.optional(v.record(TotalSchema, answerSchema<number>('total'))),
} satisfies EveryField<Overrides>);

/** An option that was added after a run was stored has its default there, which plays as the game did before. */
export const RulesSchema = v.pipe(
  v.record(v.string(), v.unknown()),
  v.transform((rules): unknown => ({ ...STANDARD_RULES, ...rules })),
  v.guard((rules): rules is Rules => {
    const { overrides, ...values } = rules as Rules;
    return areRuleValues(values) && v.is(v.optional(OverridesSchema), overrides);
  }),
);

export const CellSchema = v.pipe(
  v.object({ variant: v.string(), players: CountSchema, rules: RulesSchema, metric: v.picklist(METRICS) }),
  v.forward(
    v.check(({ rules, players }) => seatingProblem(rules, players) === undefined),
    ['players'],
  ),
);

export const ParamsSchema = byName(v.union([v.string(), v.number(), v.boolean()]));

export const SourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('built-in') }),
  v.object({ kind: v.picklist(['module', 'program']), path: v.string() }),
]);

export const MovesSchema = v.union([v.literal(UNREPEATABLE), v.pipe(v.string(), v.regex(/^\d{1,4}:\w+$/))]);

export const MoveTimeoutSchema = v.pipe(v.number(), v.gtValue(0), v.maxValue(LIMITS.moveTimeout));

const HIGHEST_CARD = 63;

const countUpTo = (most: number) => v.pipe(CountSchema, v.maxValue(most));

/** More than any section holds. A run of zeros must not be able to claim all the memory. */
const MAX_SECTION_LENGTH = 2 ** 24;
const MAX_DEAL_GROUPS = 256;

const isPackedItem = (item: unknown): boolean =>
  typeof item === 'string' ? /^\d{1,80}$/.test(item) : Number.isSafeInteger(item);

/** One check for the whole list, which may have millions of items. */
const PackedSchema = v.custom<Packed>(
  (list) => Array.isArray(list) && list.every(isPackedItem) && unpackedLength(list) <= MAX_SECTION_LENGTH,
);

export const TallySchema = v.object({ deals: CountSchema, sections: byName(PackedSchema) } satisfies EveryField<Tally>);

export const TimingSchema = v.object({ decisions: CountSchema, seconds: v.number() });

/** A batch whose strategies have the form of `strategy`. */
export function batchSchema<Strategy extends v.GenericSchema>(strategy: Strategy) {
  const beyondCell = v.object({
    strategies: v.pipe(v.array(strategy), v.nonEmpty(), v.maxLength(LIMITS.strategies), v.readonly()),
    fields: v.pipe(v.array(strategy), v.maxLength(LIMITS.strategies), v.readonly()),
    seed: v.string(),
    playOn: v.boolean(),
    gamesCsv: v.boolean(),
    dealGroups: countUpTo(MAX_DEAL_GROUPS),
    isPaired: v.boolean(),
    pluginOutput: v.picklist(OPTIONS.pluginOutput.choices),
    logsCell: v.boolean(),
  } satisfies EveryField<Omit<Match, keyof Cell | 'judge'>>);
  return v.object({
    match: v.intersect([CellSchema, beyondCell]),
    firstDeal: countUpTo(LIMITS.games * 1e3),
    deals: countUpTo(LIMITS.games),
  } satisfies EveryField<Batch>);
}

/** A result that can belong to `batch`. Nothing in it shows whether the games were played. */
export function resultSchema(batch: Batch): v.GenericSchema<unknown, BatchResult> {
  const strategies = allStrategies(batch.match).length;
  const recordCall = {
    strategy: countUpTo(strategies - 1),
    name: v.string(),
    location: v.optional(v.string()),
  } satisfies EveryField<RecordCall>;
  const played = v.object({
    tally: v.pipe(
      TallySchema,
      v.check((tally) => isTallyOf(tally, batch)),
    ),
    gameRows: v.pipe(
      v.string(),
      v.check((rows) => (batch.match.gamesCsv ? areRowsOf(rows, batch) : rows === '')),
    ),
    logs: v.pipe(v.array(v.string()), v.length(batch.match.pluginOutput === 'files' ? strategies : 0)),
    recordCalls: v.array(v.object(recordCall)),
    seconds: v.pipe(v.number(), v.finite(), v.minValue(0)),
    timings: v.pipe(v.array(TimingSchema), v.length(strategies)),
  } satisfies EveryField<Played>);
  return v.lazy((result) => ('fault' in Object(result) ? v.strictObject({ fault: faultSchema(strategies) }) : played));
}

function faultSchema(strategies: number): v.GenericSchema<unknown, Fault> {
  const cards = v.pipe(v.array(countUpTo(HIGHEST_CARD)), v.maxLength(MAX_CARDS));
  const whole = v.pipe(v.number(), v.safeInteger());
  const position = { game: whole, seat: whole, round: whole, hand: cards, legal: cards } satisfies EveryField<Position>;
  return v.object({
    kind: v.picklist(FAULT_KINDS),
    detail: v.string(),
    location: v.optional(v.string()),
    strategy: v.optional(countUpTo(strategies - 1)),
    phase: v.optional(v.picklist(PHASES)),
    position: v.optional(v.object(position)),
  } satisfies EveryField<Fault>);
}

/** A section that `sectionLengths` does not name may have any length, or be missing. */
function isTallyOf({ deals, sections }: Tally, batch: Batch): boolean {
  const { match } = batch;
  const lengthOf = (name: string): number => (sections[name] ? unpackedLength(sections[name]) : -1);
  const lengths = sectionLengths(match, allStrategies(match).length);
  const isComplete = Object.entries(lengths).every(([name, length]) => lengthOf(name) === length);
  const isMisshapenRecord = (name: string): boolean => {
    const key = recordKeyOf(name);
    return key !== undefined && !(key.strategy in allStrategies(match) && lengthOf(name) === RECORD_SECTION_LENGTH);
  };
  if (Object.keys(sections).some(isMisshapenRecord)) return false;
  const hasRounds = lengthOf('lengths') >= Math.min(1, deals) && lengthOf('lengths') <= MAX_TRICKS + 1;
  return (
    isComplete &&
    hasRounds &&
    deals === batch.deals &&
    Math.max(0, Number(sections['table/rounds_per_game'][0])) === deals
  );
}

/** The rows go into games.csv as they are, so they may hold no text but this run's labels. */
function areRowsOf(text: string, { match, deals }: Batch): boolean {
  const literal = (...values: unknown[]): string => csvFields(...values).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const labels = labelsOf(match).map((label) => literal(label));
  const cell = literal(match.variant, match.players);
  const row = new RegExp(`${cell}(?:,\\d+){3},(?:${labels.join('|')})(?:,[\\d.]+){6}\\n`, 'y');
  for (let left = deals * gamesPerDeal(seatsOf(match)) * match.players; left > 0; left--) {
    if (!row.test(text)) return false;
  }
  return row.lastIndex === text.length;
}
