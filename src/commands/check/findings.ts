import { cellName } from '../../engine/rules.js';
import { type Call, type Fault, isLoadFault } from '../../player/fault.js';
import { faultClause, faultLine, positionLine, silenceHint } from '../../plugins/fault-text.js';
import { locateInBundle } from '../../plugins/locate.js';
import type { StrategyRef, StrategySource } from '../../plugins/strategy-ref.js';
import { counted, duration, formatWhole, quoted } from '../../support/text.js';
import type { CheckName, Finding } from './checklist.js';
import { changedVariables } from './module-state.js';
import type { FaultSighting } from './observer.js';
import { IMPURE_CODE, type Impurity } from './observer.js';
import type { PassResult } from './pass-job.js';
import { type CheckPlan, placeOf, tournamentOf } from './plan.js';

export interface Subject {
  /** As the user wrote it. */
  readonly text: string;
  readonly plan: CheckPlan;
  /** The command that repeats the check, for this many games if given. */
  again(games?: number): string;
}

export interface LoadedSubject extends Subject {
  readonly strategy: StrategyRef;
}

type Findings = Partial<Record<CheckName, Finding>>;

const PASS: Finding = { status: 'pass' };
const FIXES = {
  load: 'Mend what the message names. Slow or async work belongs in setup.',
  illegal: 'Return one of view.legal from every path through choose, and do not make it async.',
  thrown: 'Handle this position. Common causes: an empty view.trick when leading, two decks, and an empty stock.',
  hook: 'Mend what the message names. A hook gets no view, and must not be async.',
  teardown: 'Mend what the message names. teardown is given what setup returned.',
  limit: 'Give record fewer different names and groups.',
  hang: 'Look for a loop that never ends in this position, or raise --move-timeout if it is only slow.',
  crash: 'Leave no timer or promise running after choose returns, and let nothing grow without end.',
  chance: 'Use rng.float() or rng.below(n) from the context of choose. Start from a fixed table, not a random one.',
  late: 'Await that work in setup, or the first games of each worker are played without it.',
  clock: 'Give a search a budget of samples, not of time. This check does the timing for you.',
  program:
    "Take chance only from context.rng in Python, or else from gameStart's seed. Ignore the clock, and keep nothing from one game to the next.",
  state:
    'Keep it in memory: () => ({ ... }), which is new for each game. A deal is played again from every seat, so what outlives a game can hold hidden cards.',
};

export function loadFindings({ again }: Subject, fault: Fault, source: StrategySource): Findings {
  return { loads: { status: 'fail', detail: faultLine(fault, source), fix: FIXES.load, again: again() } };
}

/** For the fault that ended a pass. */
export function breakdownFindings(subject: LoadedSubject, fault: Fault): Findings {
  if (isLoadFault(fault)) return loadFindings(subject, fault, subject.strategy.source);
  const { position } = fault;
  const failure = {
    status: 'fail',
    detail: faultClause(fault),
    where: position && whereText(subject.plan, position.game, fault),
    code: fault.location,
    again: subject.again(position && position.game + 1),
  } as const;
  if (fault.phase === 'teardown') return { loads: PASS, throws: { ...failure, fix: FIXES.teardown } };
  const hint = silenceHint(fault, subject.strategy.source);
  const isHang = fault.kind === 'timeout' && position !== undefined;
  return {
    loads: PASS,
    [isHang ? 'time' : 'throws']: { ...failure, fix: hint ?? (isHang ? FIXES.hang : FIXES.crash) },
  };
}

export function playFindings(subject: LoadedSubject, forward: PassResult, backward: PassResult): Findings {
  const { seen, moves, misspelt } = forward;
  const games = moves[0].length;
  const cells = Math.min(games, subject.plan.cells.length);
  const scope = `${formatWhole(seen.decisions)} decisions in ${formatWhole(games)} games, at ${counted(cells, 'kind')} of table`;
  const timing = `${duration(seen.milliseconds / seen.decisions / 1000)} on average, ${duration(seen.slowest / 1000)} at most`;
  const differing = moves[0].findIndex(
    (digest, index) => digest !== moves[1][index] || digest !== backward.moves[0][index],
  );
  const unstable = changedVariables(forward.states[0], backward.states[0]);
  const chance = impurityFinding(subject, forward, 'chance', true);
  // The clock may time a slow setup, as long as no trace of it is kept.
  const clock = impurityFinding(subject, forward, 'clock', unstable.length > 0);
  const isProgram = subject.strategy.source.kind === 'program';
  const isImpure = chance.status === 'fail' || clock.status === 'fail';
  const state = stateFinding(subject, forward, differing >= 0, isImpure);
  return {
    loads: misspelt
      ? {
          status: 'warn',
          detail: `go-boom never calls its ${quoted(misspelt.written)}`,
          fix: `If that is meant as "${misspelt.meant}", rename it.`,
        }
      : PASS,
    legal: faultFinding(subject, games, seen.faults.illegal, FIXES.illegal) ?? { status: 'pass', detail: scope },
    throws: faultFinding(subject, games, seen.faults.thrown, FIXES.thrown) ?? PASS,
    time: seen.decisions > 0 ? { status: 'pass', detail: timing } : undefined,
    // Inside a program nothing can be watched.
    ...(isProgram ? {} : { chance, clock, state }),
    repeats:
      differing < 0
        ? { status: 'pass', detail: 'the same moves again, and in reverse order in another thread' }
        : {
            status: 'fail',
            detail: 'it chose other cards when the same game was played again',
            where: whereText(subject.plan, differing),
            fix: isProgram
              ? FIXES.program
              : isImpure || state.status === 'fail'
                ? 'Mend the failures above.'
                : `Something outlives a game, such as a private member or a file. ${FIXES.state}`,
            again: subject.again(games),
          },
  };
}

function faultFinding(
  subject: Subject,
  played: number,
  sighting: FaultSighting | undefined,
  fix: string,
): Finding | undefined {
  if (!sighting) return undefined;
  const { index, fault, games } = sighting;
  return {
    status: 'fail',
    detail: `${faultClause(fault)} (a fault in ${formatWhole(games)} of ${formatWhole(played)} games)`,
    where: whereText(subject.plan, index, fault),
    code: fault.location,
    fix:
      fault.kind === 'limit'
        ? FIXES.limit
        : fault.phase === 'onRoundEnd' || fault.phase === 'onGameEnd'
          ? FIXES.hook
          : fix,
    again: subject.again(index + 1),
    debug: tournamentOf(subject.text, index, subject.plan),
  };
}

function impurityFinding(
  subject: LoadedSubject,
  { seen }: PassResult,
  impurity: Impurity,
  startCounts: boolean,
): Finding {
  const use = seen.inPlay[impurity] ?? (startCounts ? seen.atStart[impurity] : undefined);
  if (!use) {
    const { source } = subject.strategy;
    const mention =
      !seen.atStart[impurity] && source.kind === 'module' && locateInBundle(source.bundleUrl, IMPURE_CODE[impurity]);
    if (!mention) return PASS;
    const detail = `its code has ${mention.text}, though none of these games reached it`;
    return { status: 'warn', detail, code: mention.location, fix: FIXES[impurity] };
  }
  const { call, location, index } = use;
  return {
    status: 'fail',
    detail: `it calls ${call}${index === undefined ? ' as it starts' : ''}, so a seed cannot repeat its play`,
    where: index === undefined ? undefined : whereText(subject.plan, index),
    code: location,
    fix: FIXES[impurity],
    again: subject.again((index ?? 0) + 1),
  };
}

/** Scratch space and caches end up the same when the same games are played again. A counter or a log does not. */
function stateFinding(
  subject: Subject,
  { states, moves, stillLoading }: PassResult,
  movesDiffer: boolean,
  isImpure: boolean,
): Finding {
  const [atStart, afterOnce, afterTwice] = states;
  const changed = changedVariables(atStart, afterOnce);
  const growing = changedVariables(afterOnce, afterTwice);
  const names = (variables: string[]): string =>
    variables
      .slice(0, 5)
      .map((name) => `"${name}"`)
      .join(', ');
  const failure = { status: 'fail', fix: FIXES.state, again: subject.again(moves[0].length) } as const;
  if (stillLoading.length > 0) {
    return { ...failure, detail: `it goes on loading after its setup, into ${names(stillLoading)}`, fix: FIXES.late };
  }
  if (growing.length > 0)
    return { ...failure, detail: `module state builds up from game to game in ${names(growing)}` };
  if (changed.length === 0) return PASS;
  if (movesDiffer && !isImpure)
    return { ...failure, detail: `module state is carried between games in ${names(changed)}` };
  return {
    status: 'warn',
    detail: `play changes the module state in ${names(changed)}`,
    fix: 'None is needed for scratch space or a cache. Move anything that a later game may act on into memory.',
  };
}

function whereText({ cells }: CheckPlan, index: number, { position, phase }: Call = {}): string {
  const { cell, game } = placeOf(index, cells);
  const table = `game ${game} (${cellName(cells[cell])})`;
  return position ? `${table}, ${positionLine(position, phase)}` : table;
}
