// The settings of an experiment. Flags, experiment files and their schema are all made from this table.

import { LABEL_SOURCES } from '../plugins/labels.js';
import { FAULT_POLICIES, PLUGIN_OUTPUTS, RUN_COMMANDS } from '../run/plan.js';
import { InputError } from '../support/errors.js';
import type { Item } from '../support/notation.js';
import { METRICS, SUMMARY_FIGURES } from '../tally/figures.js';

export interface SpecKey {
  /** As a flag, a `list` may be repeated, and a `boolean` takes no value. */
  readonly kind: 'text' | 'list' | 'boolean';
  readonly description: string;
  readonly choices?: readonly string[];
  /** In a file, a value may be a name with settings under it. */
  readonly hasSettings?: boolean;
  /** As a flag that comes last or before another, it has the empty text as its value. */
  readonly valueOptional?: boolean;
}

export const SPEC_KEYS = {
  command: {
    kind: 'text',
    description: 'What to run. Default: tournament for one cell, compare for several.',
    choices: RUN_COMMANDS,
  },
  description: { kind: 'text', description: 'The question that the run answers, shown in its report.' },
  strategies: {
    kind: 'list',
    hasSettings: true,
    description: 'Each is [LABEL=]NAME or a path, then optional :PARAMETER=VALUE,...',
  },
  variants: {
    kind: 'list',
    hasSettings: true,
    description: 'Each is [LABEL=]NAME[+NAME], then optional :OPTION=VALUE,...',
  },
  sweep: {
    kind: 'list',
    description: 'Play each value of a rule option: hand-size=4-10, target=50,100 or follow=all. Several are crossed.',
  },
  'rank-by': {
    kind: 'text',
    description: 'Show the variants in the order of this column of summary.csv, lowest first.',
    choices: SUMMARY_FIGURES,
  },
  players: {
    kind: 'list',
    description: 'Seats at the table; compare takes 2-7 or 2,4,12. Default: one for each strategy, else 4.',
  },
  games: {
    kind: 'text',
    description:
      'Games per cell, or per strategy against a field, such as 250k or 2M. Default: 10k; in a duel at most 1M.',
  },
  seed: { kind: 'text', description: 'Any text. The same seed gives the same results. Default: a new one.' },
  field: {
    kind: 'list',
    hasSettings: true,
    description:
      'Each listed strategy plays alone against copies of this one. Given several times, each other seat is drawn from those.',
  },
  anchor: { kind: 'text', description: 'The label of the strategy whose rating is 0. Default: their mean is.' },
  metric: {
    kind: 'text',
    description: "What ranks and compares. Default: loss or win, by the rules' goal.",
    choices: METRICS,
  },
  margin: {
    kind: 'text',
    description: 'The difference within which a duel calls two strategies equal. Default: 0.005.',
  },
  workers: { kind: 'text', description: 'Threads. Default: the cores available.' },
  redis: {
    kind: 'text',
    valueOptional: true,
    description: 'Have "go-boom worker" processes play, through the Redis at this URL. With no URL: GO_BOOM_REDIS_URL.',
  },
  out: { kind: 'text', description: 'The folder for the results. Default: a new one under results/.' },
  force: { kind: 'boolean', description: 'Replace the run that the folder holds.' },
  'games-csv': { kind: 'boolean', description: 'Also write games.csv, with a row for each game and seat.' },
  'no-report': { kind: 'boolean', description: 'Skip report.html.' },
  'move-timeout': { kind: 'text', description: 'The seconds that one decision may take. Default: 30.' },
  'on-fault': {
    kind: 'text',
    description: 'What follows when a strategy throws, plays an illegal card or hangs. Default: stop.',
    choices: FAULT_POLICIES,
  },
  'plugin-output': {
    kind: 'text',
    description: 'Where what plugins print goes; files writes logs/LABEL.log. Default: stderr.',
    choices: PLUGIN_OUTPUTS,
  },
  'label-by': {
    kind: 'text',
    description: 'Label a plugin by the name that it declares, or by that of its file. Default: name.',
    choices: LABEL_SOURCES,
  },
  json: { kind: 'boolean', description: 'Print the result as one JSON object instead of tables.' },
} as const satisfies Record<string, SpecKey>;

export type SpecKeyName = keyof typeof SPEC_KEYS;

type Values<One> = { text: One; list: readonly One[]; boolean: boolean };
type ValueOf<Key extends SpecKey> = Values<Key['hasSettings'] extends true ? Item : string>[Key['kind']];

/** An experiment with every key in its usual spelling and every value as typed. */
export type Spec = { readonly [Key in SpecKeyName]?: ValueOf<(typeof SPEC_KEYS)[Key]> };

/** A key, then the items and names below it. */
export type SpecPath = (string | number)[];

/** Bad input that one setting is to blame for, so that an experiment file can point to its line. */
export class SpecError extends InputError {
  readonly path: SpecPath;

  constructor(message: string, ...path: SpecPath) {
    super(message);
    this.path = path;
  }
}

/** Calls `read`, and lays any bad input that it finds on the setting `key`. */
export function blaming<Value>(key: SpecKeyName, read: () => Value, index = 0): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new SpecError(error.message, key, index) : error;
  }
}
