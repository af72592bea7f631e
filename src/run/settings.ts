// The one validation of an experiment, whether it comes from flags, a file or a library call.

import { randomInt } from 'node:crypto';
import { readOptions, type Spec, SpecError, type Values } from '../options/option.js';
import { KEPT_OPTIONS, LIMITS, OPTIONS } from '../options/table.js';
import { expandWildcards } from '../plugins/find.js';
import { distinct } from '../support/lists.js';
import type { Item } from '../support/notation.js';
import { quoted, spreadsheetText } from '../support/text.js';
import type { Settings } from './plan.js';

/** A valid experiment whose variants and strategies are still text. */
export interface Experiment {
  readonly settings: Omit<Settings, 'variants' | 'sweeps'>;
  readonly variants: readonly Item[];
  readonly strategies: readonly Item[];
  readonly fields: readonly Item[];
  /** Also those that say how this one command goes about it. */
  readonly options: Values<typeof OPTIONS>;
}

/** Checks what no one option can by itself, and fills in the defaults that depend on others. */
export function experimentOf(spec: Spec, directory: string = process.cwd()): Experiment {
  const options = readOptions(OPTIONS, spec);
  const { sweep: sweeps, rankBy, metric, margin } = options;
  const players = distinct(options.players.flat()).sort((a, b) => a - b);
  const variants = options.variants.length > 0 ? withinLimit('variants', options.variants) : ['standard'];
  const several = sweeps.length > 0 ? 'sweep' : variants.length > 1 ? 'variants' : players.length > 1 && 'players';
  const command = options.command ?? (several ? 'compare' : 'tournament');
  if (several && command !== 'compare') {
    throw new SpecError(`A ${command} has one variant and one number of players. Use compare for several.`, several);
  }
  if (rankBy && command !== 'compare') {
    throw new SpecError(`--rank-by orders the variants of compare, not a ${command}. Leave it out.`, 'rankBy');
  }
  const isDuel = command === 'duel';
  if (isDuel && metric !== null && metric !== 'win' && metric !== 'loss') {
    throw new SpecError(`A duel cannot be decided by ${metric}. Use the metric win or loss.`, 'metric');
  }
  if (!isDuel && margin !== null) throw new SpecError('Only a duel takes --margin. Leave it out.', 'margin');
  const [strategies, fields] = (['strategies', 'field'] as const).map((key) =>
    withinLimit(
      key,
      options[key].flatMap((item) => expandWildcards(item, directory)),
    ),
  );
  if (isDuel && strategies.length !== 2) {
    throw new SpecError(`A duel is between two strategies, not ${strategies.length}. List exactly two.`, 'strategies');
  }
  if (strategies.length === 0) throw new SpecError('No strategy is listed. "go-boom list" shows them.', 'strategies');
  const settings = {
    ...readOptions(KEPT_OPTIONS, spec),
    command,
    seed: options.seed ?? String(randomInt(1e9, 1e10)),
    games: options.games ?? (isDuel ? 1_000_000 : 10_000),
    margin: isDuel ? (margin ?? 0.005) : null,
    players: players.length > 0 ? players : null,
    report: !options.noReport,
  };
  return { settings, variants, strategies, fields, options };
}

export function withinLimit<One>(key: 'strategies' | 'field' | 'variants', listed: readonly One[]): readonly One[] {
  const kind = key === 'variants' ? key : 'strategies';
  if (listed.length <= LIMITS[kind]) return listed;
  const [whose, fix] = key === 'field' ? ['field', ''] : ['run', ' Split it into several.'];
  throw new SpecError(`A ${whose} takes at most ${LIMITS[kind]} ${kind}, not ${listed.length}.${fix}`, key);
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
