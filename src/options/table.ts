// The options of a run. A command's own are beside its `run`, in the same form.

import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS } from '../engine/rules.js';
import { LABEL_SOURCES } from '../plugins/labels.js';
import { MAX_WORKERS } from '../support/machine.js';
import { parseWhole, splitList, wholeRange } from '../support/notation.js';
import { METRICS, RANKING_COLUMNS } from '../tally/figures.js';
import {
  anyPath,
  anyText,
  itemList,
  listOf,
  type Options,
  oneOf,
  parsed,
  picked,
  positive,
  toggle,
  whole,
} from './option.js';
import { RedisAddress } from './redis-address.js';

export const LIMITS = {
  games: 1e10,
  workers: MAX_WORKERS,
  strategies: 200,
  variants: 100,
  cells: 2_000,
  moveTimeout: 86_400,
} as const;

/** Those that run.json keeps as they are, and that `Settings` has. A run from before one was added has its default. */
export const KEPT_OPTIONS = {
  command: {
    ...oneOf('What to run. Default: tournament for one cell, compare for several.', ['tournament', 'compare', 'duel']),
    isIncidental: true,
  },
  description: { ...anyText('The question that the run answers, shown in its report.'), isIncidental: true },
  rankBy: oneOf('Show the variants in the order of this column of summary.csv, nearest to 0 first.', RANKING_COLUMNS),
  games: whole(
    'Games per cell, or per strategy against a field, such as 250k or 2M. Default: 10k; in a duel at most 1M.',
    1,
    LIMITS.games,
  ),
  seed: anyText('Any text. The same seed gives the same results. Default: a new one.'),
  metric: oneOf("What ranks and compares. Default: loss or win, by the rules' goal.", METRICS),
  anchor: anyText('The label of the strategy whose rating is 0. Default: their mean is.'),
  margin: positive("A duel's tolerance: the difference within which it calls two strategies equal. Default: 0.005.", 1),
  moveTimeout: {
    ...positive('The seconds that one decision may take.', LIMITS.moveTimeout),
    default: '30',
    isIncidental: true,
  },
  onFault: {
    ...oneOf('What follows when a strategy throws, plays an illegal card or hangs.', ['stop', 'play-on', 'exclude']),
    default: 'stop',
  },
  pluginOutput: {
    ...oneOf('Where what plugins print goes; files writes logs/LABEL.log.', ['stderr', 'files', 'off']),
    default: 'stderr',
    isIncidental: true,
  },
  labelBy: {
    ...oneOf('Label a plugin by the name that it declares, or by that of its file.', LABEL_SOURCES),
    default: 'name',
  },
  gamesCsv: toggle('Also write games.csv, with a row for each game and seat.'),
} as const satisfies Options;

/** The keys of an experiment file. */
export const OPTIONS = {
  strategies: itemList('Each is [LABEL=]NAME or a path, then optional :PARAMETER=VALUE,...'),
  variants: {
    ...itemList('Each is [LABEL=]NAME[+NAME], then optional :OPTION=VALUE,... A path may stand for a name.'),
    flag: 'variant',
  },
  sweep: listOf(
    anyText(
      "Play each value of a rule option or of a variant's parameter: hand-size=4-10, target=50,100 or follow=all. Several are crossed.",
    ),
  ),
  players: listOf(
    parsed('Seats at the table; compare takes 2-7 or 2,4,12. Default: one for each strategy, else 4.', readPlayers),
  ),
  field: itemList(
    'Each listed strategy plays alone against copies of this one. Given several times, each other seat is drawn from those.',
  ),
  ...KEPT_OPTIONS,
  workers: whole('Threads. Default: the cores available.', 1, LIMITS.workers),
  redis: {
    ...parsed(
      'Have "go-boom worker" processes play, through the Redis at this URL. With no URL: GO_BOOM_REDIS_URL.',
      (text) => new RedisAddress(text),
    ),
    valueOptional: true,
  },
  out: anyPath('The folder for the results. Default: a new one under results/.'),
  force: toggle('Replace the results that the folder holds.'),
  noReport: toggle('Skip report.html.'),
  json: toggle('Print the result as one JSON object instead of text.'),
} as const satisfies Options;

const { strategies, command, sweep, rankBy, margin, ...ofAnyRun } = OPTIONS;
/** The flags of every command that starts a run. */
export const RUN_OPTIONS = ofAnyRun;

/** What may change when stored work goes on. */
export const RESUME_OPTIONS = {
  games: { ...OPTIONS.games, description: 'Extend the run to this many games, counted as when it was started.' },
  add: {
    ...itemList('Enter these latecomers in a run with --field. Only their games are played.'),
    takesSeveral: true,
  },
  moveTimeout: positive("The seconds that one decision may take. Default: the run's.", LIMITS.moveTimeout),
  pluginOutput: oneOf("Where what plugins print goes. Default: the run's.", OPTIONS.pluginOutput.choices),
  ...picked(OPTIONS, 'workers', 'redis', 'noReport', 'json'),
  save: anyText("Write a tuning's result to ./strategies/ under this name, which then plays in any command."),
};

/** A count, a range such as `2-7`, or several of those with commas. */
function readPlayers(text: string, flag: string): number[] {
  const readCount = (count: string): number => parseWhole(count, flag, MIN_PLAYERS, MAX_PLAYERS);
  return splitList(text).flatMap((part) => wholeRange(part, readCount) ?? readCount(part));
}
