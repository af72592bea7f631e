// What the report and the terminal are given.

import type { ReportInput } from '../../output/report/input.js';
import type { Results } from '../../output/results.js';
import type { Plan } from '../../output/run-file.js';
import { repeatCommand } from '../../output/shell.js';
import { counted } from '../../output/text.js';
import { planCells } from '../spec/cells.js';

export function presentationOf(plan: Plan, results: Results): ReportInput {
  return {
    results,
    description: plan.description ?? undefined,
    command: repeatCommand(plan),
    variants: plan.variants.flatMap(({ label, rules }) => {
      const cell = plan.cells.find(({ variant }) => variant === label);
      return cell ? [{ label, rules, metric: cell.metric }] : [];
    }),
    strategies: plan.strategies.map(({ label }) => label),
    field: plan.field?.label,
    margin: plan.margin ?? undefined,
    notes: [
      ...planCells(plan, plan.strategies.length, plan.field !== null).skipped,
      ...plan.excluded.map(exclusionNote),
      ...faultNotes(results),
    ],
  };
}

export function exclusionNote({ strategy, reason }: Plan['excluded'][number]): string {
  return `Excluded ${strategy}. ${reason}`;
}

export function faultNotes({ winRates }: Results): string[] {
  const counts = new Map<string, number>();
  for (const { strategy, faults } of winRates)
    if (faults > 0) counts.set(strategy, (counts.get(strategy) ?? 0) + faults);
  return [...counts].map(
    ([strategy, count]) =>
      `Warning: ${strategy} had ${counted(count, 'fault')}, and a random legal card was played for each.`,
  );
}

/** report.html and its charts, by file name. */
export async function reportFilesOf(presentation: ReportInput): Promise<Map<string, string>> {
  const { renderReport } = await import('../../output/report/index.js');
  return renderReport(presentation);
}
