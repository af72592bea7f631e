import { anyText, picked, type Spec } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { resolveStrategies } from '../../plugins/resolve.js';
import { planCells, settingsOf } from '../../run/planning.js';
import { experimentOf } from '../../run/settings.js';
import { InputError } from '../../support/errors.js';
import { itemText } from '../../support/notation.js';
import { shellCommand } from '../../support/shell.js';
import type { Session } from '../../workers/session.js';
import { defineCommand, EXIT } from '../command.js';
import { type Checklist, checklistOf, formatChecklist, formatSummary } from './checklist.js';
import { breakdownFindings, type LoadedSubject, loadFindings, playFindings } from './findings.js';
import passJob from './pass-job.js';
import { USUAL_VARIANTS, usualCells } from './plan.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: "Look for a strategy's faults, and for play that does not repeat",
  operands: 'STRATEGY...',
  options: {
    variants: {
      ...OPTIONS.variants,
      description: 'Play only this variant; may be repeated. Default: a mix of all options.',
    },
    players: {
      ...OPTIONS.players,
      description: 'Play only with this many, such as 3 or 2-7. Default: a mix from 2 to 12.',
    },
    games: { ...OPTIONS.games, description: 'Games in all, each played three times. Default: a few seconds of them.' },
    seed: anyText('Any text. Default: check.'),
    ...picked(OPTIONS, 'moveTimeout', 'labelBy', 'json'),
  },
  examples: [
    ['go-boom check my-bot', 'Look for mistakes in a strategy'],
    ['go-boom check my-bot --variant double-deck --games 5k', 'Look harder at one variant'],
  ],
  async run({ operands, options, spec, session, print }) {
    const strategies: Checklist[] = [];
    for await (const checklist of checkStrategies({ ...spec, strategies: operands }, session)) {
      if (!options.json) await print(`${strategies.length > 0 ? '\n' : ''}${formatChecklist(checklist)}`);
      strategies.push(checklist);
    }
    const passed = strategies.every((checklist) => checklist.passed);
    const unloaded = strategies.find(({ checks: [loads] }) => loads.status === 'fail');
    return {
      json: { passed, strategies },
      text: () => (strategies.length > 1 ? `\n${formatSummary(strategies)}` : ''),
      status: passed ? EXIT.done : EXIT.fault,
      afterwards: unloaded && new InputError(`${unloaded.strategy} did not load. ${unloaded.checks[0].detail}`),
    };
  },
});

/** Checks each of the spec's strategies in turn. */
export async function* checkStrategies(spec: Spec, session: Session): AsyncGenerator<Checklist> {
  const variants = spec.variants ?? (spec.players ? USUAL_VARIANTS : undefined);
  const experiment = experimentOf({
    seed: 'check',
    players: '2-4,7,12',
    ...spec,
    variants,
    command: 'compare',
  });
  const { strategies } = experiment;
  const settings = await settingsOf(experiment, session);
  const textOf = (label: string): string => settings.variants.find((variant) => variant.label === label)?.text ?? label;
  const cells = variants
    ? planCells(settings, 1, false).map((cell) => ({ ...cell, variant: textOf(cell.variant) }))
    : usualCells();
  const plan = { seed: settings.seed, cells, games: spec.games === undefined ? null : settings.games };
  const outcomes = await resolveStrategies(strategies, session.loading(), settings.labelBy);
  const { variants: variant, players, seed, moveTimeout } = spec as Record<string, string | string[] | undefined>;
  for (const [index, outcome] of outcomes.entries()) {
    const text = itemText(strategies[index]);
    const again = (games?: number): string =>
      shellCommand('check', [text], { variant, players, seed, 'move-timeout': moveTimeout, games });
    const subject = { text, plan, again };
    if ('fault' in outcome) yield checklistOf(outcome.label, 0, loadFindings(subject, outcome.fault, outcome.source));
    // Nothing that one strategy left running may be held against the next.
    else yield await checkOne({ ...subject, strategy: outcome }, session).finally(() => session.endWorkers());
  }
}

async function checkOne(subject: LoadedSubject, session: Session): Promise<Checklist> {
  const { plan, strategy } = subject;
  const forward = await session.attempt(passJob, { strategy, plan, direction: 'forward' });
  if ('fault' in forward) return checklistOf(strategy.label, 0, breakdownFindings(subject, forward.fault));
  const games = forward.moves[0].length;
  const backward = await session.attempt(passJob, { strategy, plan: { ...plan, games }, direction: 'backward' });
  // The first game backward is the last, so it takes them all to see a fault of that pass again.
  const findings =
    'fault' in backward
      ? breakdownFindings({ ...subject, again: () => subject.again(games) }, backward.fault)
      : playFindings(subject, forward, backward);
  return checklistOf(strategy.label, games, findings);
}
