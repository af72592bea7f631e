// The one validation of an experiment, whether it comes from flags, a file or a library call.
import { randomInt } from 'node:crypto';
import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS } from '../engine/rules.js';
import { parseVariant } from '../engine/variants.js';
import { blaming, type Spec, SpecError, type SpecKeyName } from '../options/keys.js';
import { RedisAddress } from '../options/redis-address.js';
import { parseSweep, sweptVariants } from '../options/sweep.js';
import { expandWildcards } from '../plugins/find.js';
import { LABEL_SOURCES } from '../plugins/labels.js';
import { InputError } from '../support/errors.js';
import { availableCores } from '../support/machine.js';
import { matchName } from '../support/names.js';
import { type Item, itemText, parseNumber, parseWhole, splitList, wholeRange } from '../support/notation.js';
import { formatWhole, quoted, spreadsheetText } from '../support/text.js';
import { METRICS, SUMMARY_FIGURES } from '../tally/figures.js';
import {
  FAULT_POLICIES,
  PLUGIN_OUTPUTS,
  RUN_COMMANDS,
  RUN_FORMAT,
  type Settings,
  type StoredVariant,
  type Sweep,
} from './plan.js';

export const LIMITS = {
  games: 1e10,
  workers: 256,
  strategies: 200,
  variants: 100,
  cells: 2_000,
  moveTimeout: 86_400,
} as const;

/** A valid experiment whose strategies are still text. */
export interface Experiment {
  readonly settings: Settings;
  readonly strategies: readonly Item[];
  readonly fields: readonly Item[];
  readonly out: string | null;
  readonly force: boolean;
  readonly execution: Execution;
}

/** How this one command goes about a run. It never shows in results, and is not stored. */
export interface Execution {
  readonly workers: number;
  /** If set, workers on other machines play, and `workers` has no effect. */
  readonly redis?: RedisAddress;
  readonly skipsReport: boolean;
}

export function validateSpec(spec: Spec, directory: string = process.cwd()): Experiment {
  const players = spec.players?.length ? readPlayers(spec.players) : null;
  const sweeps = readSweeps(spec.sweep ?? []);
  const variants = readVariants(spec.variants ?? [], sweeps, players?.length ?? 1);
  const rankBy = read(spec, 'rank-by', (text) => matchName(text, SUMMARY_FIGURES, '--rank-by column')) ?? null;
  const severalCells = variants.length > 1 || sweeps.length > 0 || (players?.length ?? 1) > 1;
  const command =
    read(spec, 'command', (text) => matchName(text, RUN_COMMANDS, 'command')) ??
    (severalCells ? 'compare' : 'tournament');
  if (severalCells && command !== 'compare') {
    const message = `A ${command} has one variant and one number of players. Use compare for several.`;
    throw new SpecError(message, sweeps.length > 0 ? 'sweep' : variants.length > 1 ? 'variants' : 'players');
  }
  if (rankBy && command !== 'compare') {
    throw new SpecError(`--rank-by orders the variants of compare, not a ${command}. Leave it out.`, 'rank-by');
  }
  const isDuel = command === 'duel';
  const metric = read(spec, 'metric', (text) => matchName(text, METRICS, 'metric')) ?? null;
  if (isDuel && metric !== null && metric !== 'win' && metric !== 'loss') {
    throw new SpecError(`A duel cannot be decided by ${metric}. Use the metric win or loss.`, 'metric');
  }
  const margin = read(spec, 'margin', (text) => readPositive(text, '--margin', 1));
  if (!isDuel && margin !== undefined) throw new SpecError('Only a duel has a margin. Leave it out.', 'margin');
  if (spec.out?.trim() === '') throw new SpecError('--out is empty. Give a folder, or leave it out.', 'out');
  return {
    settings: {
      command,
      description: spec.description ?? null,
      seed: spec.seed ?? String(randomInt(1e9, 1e10)),
      games: readGames(spec) ?? (isDuel ? 1_000_000 : 10_000),
      variants,
      sweeps,
      rankBy,
      players,
      metric,
      anchor: spec.anchor ?? null,
      margin: isDuel ? (margin ?? 0.005) : null,
      gamesCsv: spec['games-csv'] ?? false,
      report: !spec['no-report'],
      moveTimeout: readMoveTimeout(spec) ?? DEFAULT_MOVE_TIMEOUT,
      onFault: read(spec, 'on-fault', (text) => matchName(text, FAULT_POLICIES, '--on-fault value')) ?? 'stop',
      pluginOutput: readPluginOutput(spec) ?? 'stderr',
      labelBy: read(spec, 'label-by', (text) => matchName(text, LABEL_SOURCES, '--label-by value')) ?? 'name',
      firstFormat: RUN_FORMAT,
    },
    strategies: readStrategies(
      (spec.strategies ?? []).flatMap((item) => expandWildcards(item, directory)),
      isDuel,
    ),
    fields: readFields((spec.field ?? []).flatMap((item) => expandWildcards(item, directory))),
    out: spec.out ?? null,
    force: spec.force ?? false,
    execution: readExecution(spec),
  };
}

export function readGames(spec: Spec): number | undefined {
  return read(spec, 'games', (text) => parseWhole(text, '--games', 1, LIMITS.games));
}

export const DEFAULT_MOVE_TIMEOUT = 30;

export function readMoveTimeout(spec: Spec): number | undefined {
  return read(spec, 'move-timeout', (text) => readPositive(text, '--move-timeout', LIMITS.moveTimeout));
}

export function readPluginOutput(spec: Spec): Settings['pluginOutput'] | undefined {
  return read(spec, 'plugin-output', (text) => matchName(text, PLUGIN_OUTPUTS, '--plugin-output value'));
}

export function readExecution(spec: Spec): Execution {
  const workers = read(spec, 'workers', (text) => parseWhole(text, '--workers', 1, LIMITS.workers));
  const redis = read(spec, 'redis', (text) => new RedisAddress(text));
  return {
    workers: workers ?? Math.min(availableCores(), LIMITS.workers),
    redis,
    skipsReport: spec['no-report'] ?? false,
  };
}

function read<Value>(spec: Spec, key: SpecKeyName, parse: (text: string) => Value): Value | undefined {
  const text = spec[key];
  return text === undefined ? undefined : blaming(key, () => parse(String(text)));
}

function readPositive(text: string, name: string, max: number): number {
  const value = parseNumber(text);
  if (value !== undefined && value > 0 && value <= max) return value;
  throw new InputError(`${name} must be a number above 0 and at most ${formatWhole(max)}, not ${quoted(text)}.`);
}

function checkCount(key: 'strategies' | 'variants', count: number): void {
  if (count > LIMITS[key]) {
    throw new SpecError(`A run takes at most ${LIMITS[key]} ${key}, not ${count}. Split it into several.`, key);
  }
}

function readStrategies(texts: readonly Item[], isDuel: boolean): readonly Item[] {
  checkCount('strategies', texts.length);
  if (isDuel && texts.length !== 2) {
    throw new SpecError(`A duel is between two strategies, not ${texts.length}. List exactly two.`, 'strategies');
  }
  if (texts.length === 0) throw new SpecError('No strategy is listed. "go-boom list" shows them.', 'strategies');
  return texts;
}

function readFields(texts: readonly Item[]): readonly Item[] {
  if (texts.length <= LIMITS.strategies) return texts;
  throw new SpecError(`A field takes at most ${LIMITS.strategies} strategies, not ${texts.length}.`, 'field');
}

function readSweeps(texts: readonly string[]): Sweep[] {
  const sweeps = texts.map((text, index) => blaming('sweep', () => parseSweep(text), index));
  const index = sweeps.findIndex(({ option }, index) =>
    sweeps.slice(0, index).some((other) => other.option === option),
  );
  if (index < 0) return sweeps;
  throw new SpecError(
    `The option ${sweeps[index].option} is swept twice. List all its values at once.`,
    'sweep',
    index,
  );
}

function readVariants(listed: readonly Item[], sweeps: readonly Sweep[], tableSizes: number): StoredVariant[] {
  checkCount('variants', listed.length);
  const items = listed.length > 0 ? listed : ['standard'];
  const cells = sweeps.reduce((product, { values }) => product * values.length, items.length * tableSizes);
  if (cells > LIMITS.cells) {
    const limit = `A run takes at most ${formatWhole(LIMITS.cells)} cells (variants times table sizes)`;
    throw new SpecError(`${limit}, not ${formatWhole(cells)}. Sweep fewer values, as in target=50,100,200.`, 'sweep');
  }
  const variants = items.flatMap((item, index) => {
    const { label, rules } = blaming('variants', () => parseVariant(item), index);
    return sweptVariants(item, { label, text: itemText(item), rules }, sweeps);
  });
  const twin = variants.find(
    ({ label, base }, index) => base && variants.findIndex((other) => other.label === label) < index,
  );
  if (twin)
    throw new SpecError(
      `The sweep makes the same variant twice: ${quoted(twin.label)}. List fewer variants.`,
      'variants',
    );
  checkDistinct(
    'variants',
    variants.map(({ label }) => label),
  );
  return variants;
}

/** Labels must differ also as a CSV file writes them. */
export function checkDistinct(key: 'strategies' | 'variants', labels: readonly string[]): void {
  const written = labels.map(spreadsheetText);
  const index = written.findIndex((label, index) => written.indexOf(label) < index);
  if (index < 0) return;
  throw new SpecError(
    `Two ${key} are called ${quoted(written[index])}. Drop one, or put another LABEL= in front of it.`,
    key,
    index,
  );
}

/** Each text is a count, a range such as `2-7`, or several of those with commas. */
function readPlayers(texts: readonly string[]): number[] {
  const readCount = (text: string): number => parseWhole(text, '--players', MIN_PLAYERS, MAX_PLAYERS);
  const readRange = (text: string): number[] => wholeRange(text, readCount) ?? [readCount(text)];
  const counts = texts.flatMap((text, index) => blaming('players', () => splitList(text).flatMap(readRange), index));
  return [...new Set(counts)].sort((a, b) => a - b);
}
