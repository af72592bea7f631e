// Commands that are printed for the user to paste.
import type { Plan } from './run-file.js';

export function shellWord(word: string): string {
  if (/^[\w./:+-][\w./:+=,@#-]*$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A flag is left out if its value is null or false. */
export function shellCommand(
  name: string,
  operands: readonly string[],
  flags: readonly (readonly [name: string, value: string | number | boolean | null])[] = [],
): string {
  const flagWords = flags.flatMap(([flag, value]) => {
    if (typeof value === 'boolean' || value === null) return value ? [`--${flag}`] : [];
    return String(value).startsWith('-') ? [`--${flag}=${value}`] : [`--${flag}`, String(value)];
  });
  const looksLikeFlag = operands.some((operand) => operand.startsWith('-'));
  const words = looksLikeFlag ? [...flagWords, '--', ...operands] : [...operands, ...flagWords];
  return ['go-boom', name, ...words].map(shellWord).join(' ');
}

/** The command that plays the same games again, into a new folder. */
export function repeatCommand(plan: Plan): string {
  const { command, cells, variants } = plan;
  const players = plan.players ?? [cells[0].players];
  const texts = plan.strategies.map(({ text }) => text);
  return shellCommand(command, texts, [
    ['field', plan.field?.text ?? null],
    ...variants.map(({ text }) => ['variant', text] as const),
    ['players', players.join(',')],
    ['games', plan.games],
    ['seed', plan.seed],
    ['metric', plan.metric],
    ['margin', plan.margin],
    ['on-fault', plan.onFault === 'play-on' && plan.onFault],
    ['games-csv', plan.gamesCsv],
  ]);
}
