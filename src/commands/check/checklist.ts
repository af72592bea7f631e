// What `check` prints.
import { columnsFor, sentence, table } from '../../report/document.js';
import { terminalText } from '../../report/terminal.js';

const CHECKS = {
  loads: 'loads',
  legal: 'plays only legal cards',
  throws: 'never throws',
  time: 'decides in time',
  chance: 'takes chance only from rng',
  clock: 'never reads the clock',
  state: 'keeps nothing between games',
  repeats: 'repeats its games',
} as const;

export type CheckName = keyof typeof CHECKS;

export interface Finding {
  readonly status: 'pass' | 'warn' | 'fail' | 'skipped';
  readonly detail?: string;
  /** The game, with the hand and the legal cards. */
  readonly where?: string;
  /** `file:line`. */
  readonly code?: string;
  readonly fix?: string;
  /** A command that shows it again. */
  readonly again?: string;
  /** A command that stores the game, for `replay`. */
  readonly debug?: string;
}

export interface Checklist {
  readonly strategy: string;
  readonly passed: boolean;
  readonly games: number;
  readonly checks: readonly (Finding & { readonly check: CheckName })[];
}

const MARKS = { pass: 'ok', warn: 'warn', fail: 'FAIL', skipped: '-' } as const;

export function checklistOf(strategy: string, games: number, findings: Partial<Record<CheckName, Finding>>): Checklist {
  const checks = (Object.keys(CHECKS) as CheckName[]).map((check) => ({
    check,
    ...(findings[check] ?? { status: 'skipped' as const }),
  }));
  return { strategy, passed: checks.every(({ status }) => status !== 'fail'), games, checks };
}

export function formatChecklist({ strategy, passed, checks }: Checklist): string {
  const lines = checks.flatMap(({ check, status, detail = status === 'skipped' ? 'not checked' : '', ...more }) => [
    `  ${MARKS[status].padEnd(4)}  ${CHECKS[check]}${detail && `: ${detail}`}`,
    ...(['where', 'code', 'fix', 'again', 'debug'] as const).flatMap((key) =>
      more[key] ? `          ${`${key}:`.padEnd(7)}${more[key]}` : [],
    ),
  ]);
  const verdict = `${strategy} ${passed ? 'passes' : 'does not pass'}.`;
  return `${[strategy, ...lines, verdict].map((line) => line.replace(/\p{Cc}+/gu, ' ')).join('\n')}\n`;
}

/** A row for each strategy, with the checks that it did not pass by their names in `--json`. */
export function formatSummary(checklists: readonly Checklist[]): string {
  const { text } = columnsFor(checklists);
  const namesOf =
    (wanted: Finding['status']) =>
    ({ checks }: Checklist): string =>
      checks.flatMap(({ check, status }) => (status === wanted ? check : [])).join(', ');
  const lists = [text('Fails', namesOf('fail')), text('Warnings', namesOf('warn'))].filter(({ cells }) =>
    cells.some(Boolean),
  );
  return terminalText([
    sentence(`${checklists.filter(({ passed }) => passed).length} of ${checklists.length} strategies pass.`),
    table(
      [text('Strategy', ({ strategy }) => strategy)],
      [text('Result', ({ passed }) => (passed ? MARKS.pass : MARKS.fail)), ...lists],
    ),
  ]);
}
