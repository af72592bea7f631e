// What the report and the terminal are given.
import { win32 } from 'node:path';
import type { Variant } from '../engine/variants.js';
import { sweepText } from '../options/sweep.js';
import { Duel, type Look } from '../results/duel.js';
import { type Effect, effectsOf } from '../results/effects.js';
import { type Factor, factorsOf } from '../results/factors.js';
import { playedCells, resultsOf } from '../results/results.js';
import type { Results } from '../results/row-types.js';
import { type Standout, standoutsOf } from '../results/standouts.js';
import { allStrategies, labelsOf, type Plan } from '../run/plan.js';
import { skippedCells } from '../run/planning.js';
import type { Checkpoint } from '../store/checkpoint.js';
import { REPORT_FILE } from '../store/result-files.js';
import { distinct } from '../support/lists.js';
import { shellCommand } from '../support/shell.js';
import { counted } from '../support/text.js';
import type { Metric, SummaryFigure } from '../tally/figures.js';
import { cellsOf } from './cells.js';
import { ratingWarnings } from './ranking-notes.js';

export interface ReportInput {
  /** Its `out` is never shown, so that equal runs in different folders give equal bytes. */
  readonly results: Results;
  readonly description?: string;
  /** The shell command that repeats the run. */
  readonly command: string;
  /** In the order listed, each with the metric that ranks its cells. */
  readonly variants: readonly (Variant & { readonly metric: Metric })[];
  readonly factors: readonly Factor[];
  readonly effects: readonly Effect[];
  readonly standouts: readonly Standout[];
  readonly rankBy?: SummaryFigure;
  /** Whether the run began in format 1, and so lacks what later formats count. */
  readonly isFirstFormat: boolean;
  /** The labels in the order listed, without the field. A duel's verdict is said of the first. */
  readonly strategies: readonly string[];
  /** The same as the rows have them, with the field. */
  readonly labels: readonly string[];
  /** The labels of the field's pool, without `field:`. */
  readonly fields: readonly string[];
  /** The label of the strategy whose rating is 0, if one's is. */
  readonly anchor?: string;
  /** Whether the user chose the metric, which then orders the standings in place of the ratings. */
  readonly isMetricChosen: boolean;
  /** A duel's interval at each look, and at its end. */
  readonly looks: readonly Look[];
  /** What the games showed to be amiss, a sentence each. */
  readonly warnings: readonly string[];
  /** A duel's margin. */
  readonly margin?: number;
  /** What a reader must know, a sentence each: cells that were skipped, strategies that were excluded, faults. */
  readonly notes?: readonly string[];
  /** Where the run's report was written, if it was. */
  readonly reportPath?: string;
}

export function reportInputOf(
  plan: Plan,
  checkpoint: Pick<Checkpoint, 'tallies' | 'unrepeatable' | 'looks'>,
  out: string,
): ReportInput {
  const results = resultsOf(plan, checkpoint, out);
  const isFirstFormat = plan.firstFormat === 1;
  const grouped = isFirstFormat ? [] : playedCells(plan, checkpoint.tallies);
  const factors = factorsOf(plan);
  const labels = labelsOf(plan);
  const strategies = plan.strategies.map(({ label }) => label);
  const variants = plan.variants.flatMap(({ label, rules }) => {
    const cell = plan.cells.find(({ variant }) => variant === label);
    return cell ? [{ label, rules, metric: cell.metric }] : [];
  });
  const warnings = [...faultWarnings(results), ...ratingWarnings(cellsOf({ results, variants, strategies }))];
  const last = Duel.of(plan)?.lookAt(checkpoint.tallies[0]);
  return {
    results,
    description: plan.description ?? undefined,
    command: repeatCommand(plan),
    variants,
    factors,
    effects: grouped.length > 0 ? effectsOf(grouped, factors) : [],
    standouts: standoutsOf(grouped),
    rankBy: plan.rankBy ?? undefined,
    isFirstFormat,
    strategies,
    labels,
    fields: plan.fields.map(({ label }) => label),
    anchor: labels.find((label) => label === plan.anchor),
    isMetricChosen: plan.metric !== null,
    looks: last ? [...checkpoint.looks.filter(({ games }) => games < last.games), last] : [],
    margin: plan.margin ?? undefined,
    warnings,
    notes: [
      ...(isFirstFormat ? [firstFormatNote(plan)] : []),
      ...planNotes(plan),
      ...sharedModuleWarnings(plan),
      ...warnings,
    ],
  };
}

function firstFormatNote({ variants }: Plan): string {
  const lacks = 'ratings, match-ups, tricks per game, choices, comebacks, margins or games won by position';
  const method = variants.length > 1 ? ', and it compares its variants as if they had not shared their deals' : '';
  return `This run began in format 1, so it has no ${lacks}${method}. A new run has them all.`;
}

/** What is known before play. */
export function planNotes(plan: Plan): string[] {
  const isAnchorGone = plan.excluded.some(({ strategy }) => strategy === plan.anchor);
  const anchor = isAnchorGone ? [`Warning: the anchor ${plan.anchor} was excluded, so the mean rating is 0.`] : [];
  return [...skippedCells(plan), ...plan.excluded.map(exclusionNote), ...anchor];
}

/** Release 0.1.0 gave a plugin one instance of its modules, however often it was listed. */
export function sharedModuleWarnings(plan: Plan): string[] {
  const paths = allStrategies(plan).flatMap(({ source }) =>
    source.kind === 'module' && plan.firstFormat === 1 ? source.path : [],
  );
  return [...new Set(paths.filter((path, index) => paths.indexOf(path) < index))].map(
    (path) =>
      `Warning: this run began under go-boom 0.1.0, where all the entries of ${win32.basename(path)} shared its variables. If it keeps its parameters in them, the games played then are wrong: start a new run.`,
  );
}

export function exclusionNote({ strategy, reason }: Plan['excluded'][number]): string {
  return `Excluded ${strategy}. ${reason}`;
}

function faultWarnings({ winRates, unrepeatable = [] }: Results): string[] {
  const counts = new Map<string, number>();
  for (const { strategy, faults } of winRates)
    if (faults > 0) counts.set(strategy, (counts.get(strategy) ?? 0) + faults);
  const playedOn = [...counts].map(
    ([strategy, count]) =>
      `Warning: ${strategy} had ${counted(count, 'fault')}, and a random legal card was played for each.`,
  );
  const unrepeated = unrepeatable.map(
    (strategy) =>
      `Warning: ${strategy} does not repeat its games: it chose other cards when one was played again. The seed will not give these results again, and replay may show other games. "go-boom check" looks for the cause.`,
  );
  return [...playedOn, ...unrepeated];
}

/** report.html and its charts, by file name. */
export async function reportFilesOf(input: ReportInput): Promise<Map<string, string>> {
  const [{ pageOf }, { renderPage }] = await Promise.all([import('./html/page.js'), import('./html/render.js')]);
  return renderPage(pageOf(input), REPORT_FILE);
}

/** The command that plays the same games again, into a new folder. */
export function repeatCommand(plan: Plan): string {
  const { command, cells, variants } = plan;
  const players = plan.players ?? [cells[0].players];
  const texts = plan.strategies.map(({ relativeText }) => relativeText);
  return shellCommand(command, texts, [
    ...plan.fields.map(({ relativeText }) => ['field', relativeText] as const),
    ...distinct(variants.map(({ text, base }) => base?.text ?? text)).map((text) => ['variant', text] as const),
    ...plan.sweeps.map((sweep) => ['sweep', sweepText(sweep)] as const),
    ['rank-by', plan.rankBy],
    ['players', players.join(',')],
    ['games', plan.games],
    ['seed', plan.seed],
    ['metric', plan.metric],
    ['anchor', labelsOf(plan).find((label) => label === plan.anchor) ?? null],
    ['margin', plan.margin],
    ['on-fault', plan.onFault === 'play-on' && plan.onFault],
    ['label-by', plan.labelBy === 'file' && plan.labelBy],
    ['games-csv', plan.gamesCsv],
  ]);
}
