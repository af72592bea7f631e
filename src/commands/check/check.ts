import type { Spec } from '../../options/keys.js';
import { expandWildcards } from '../../plugins/find.js';
import { resolveStrategies } from '../../plugins/resolve.js';
import type { Settings } from '../../run/plan.js';
import { planCells } from '../../run/planning.js';
import { validateSpec } from '../../run/settings.js';
import { itemText } from '../../support/notation.js';
import { shellCommand } from '../../support/shell.js';
import { loadOptions } from '../../workers/describe-job.js';
import { type WorkerPool, withPool } from '../../workers/worker-pool.js';
import { type Checklist, checklistOf } from './checklist.js';
import { breakdownFindings, type LoadedSubject, loadFindings, playFindings } from './findings.js';
import passJob from './pass-job.js';
import { type CheckPlan, USUAL_VARIANTS, usualCells } from './plan.js';

export interface CheckOptions {
  readonly directory: string;
  notify(message: string): void;
  /** Called as each strategy is done. */
  report(checklist: Checklist): void;
}

/** Checks each of the spec's strategies in turn. */
export async function checkStrategies(spec: Spec, { directory, notify, report }: CheckOptions): Promise<void> {
  const { labelBy, ...plan } = planCheck(spec);
  const items = (spec.strategies ?? []).flatMap((item) => expandWildcards(item, directory));
  const outcomes = await resolveStrategies(items, loadOptions(plan.moveTimeout, notify, directory), labelBy);
  for (const [index, outcome] of outcomes.entries()) {
    const text = itemText(items[index]);
    const subject = { text, plan, again: (games?: number) => repeatCheck(text, spec, games) };
    if ('fault' in outcome) report(checklistOf(outcome.label, 0, loadFindings(subject, outcome.fault, outcome.source)));
    else
      report(
        await withPool({ threads: 1, moveTimeout: plan.moveTimeout }, (pool) =>
          checkOne({ ...subject, strategy: outcome }, pool),
        ),
      );
  }
}

async function checkOne(subject: LoadedSubject, pool: WorkerPool): Promise<Checklist> {
  const { plan, strategy } = subject;
  const forward = await pool.run(passJob, { strategy, plan, direction: 'forward' });
  if ('fault' in forward) return checklistOf(strategy.label, 0, breakdownFindings(subject, forward.fault));
  const games = forward.moves[0].length;
  const backward = await pool.run(passJob, { strategy, plan: { ...plan, games }, direction: 'backward' });
  // The first game backward is the last, so it takes them all to see a fault of that pass again.
  const findings =
    'fault' in backward
      ? breakdownFindings({ ...subject, again: () => subject.again(games) }, backward.fault)
      : playFindings(subject, forward, backward);
  return checklistOf(strategy.label, games, findings);
}

function planCheck(spec: Spec): CheckPlan & Pick<Settings, 'labelBy'> {
  const variants = spec.variants ?? (spec.players ? USUAL_VARIANTS : undefined);
  const players = spec.players ?? ['2-4,7,12'];
  const { settings } = validateSpec({ seed: 'check', ...spec, variants, players, command: 'compare' });
  const textOf = (label: string): string => settings.variants.find((variant) => variant.label === label)?.text ?? label;
  const cells = variants
    ? planCells(settings, 1, false).map((cell) => ({ ...cell, variant: textOf(cell.variant) }))
    : usualCells();
  const { seed, games, moveTimeout, labelBy } = settings;
  return { seed, cells, games: spec.games === undefined ? null : games, moveTimeout, labelBy };
}

function repeatCheck(text: string, spec: Spec, games?: number): string {
  return shellCommand(
    'check',
    [text],
    [
      ...(spec.variants ?? []).map((variant) => ['variant', itemText(variant)] as const),
      ['players', spec.players?.join(',') ?? null],
      ['seed', spec.seed ?? null],
      ['move-timeout', spec['move-timeout'] ?? null],
      ['games', games ?? null],
    ],
  );
}
