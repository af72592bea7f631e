export function shellWord(word: string): string {
  return /^[\w./:+-][\w./:+=,@#-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export type FlagValue = string | number | boolean | null | undefined;

/** A flag is left out if it has no value or is false, and is repeated for each value of a list. */
export function shellCommand(
  name: string,
  operands: readonly string[],
  flags: Readonly<Record<string, FlagValue | readonly string[]>> = {},
): string {
  const wordsOf = (flag: string, value: FlagValue): string[] => {
    if (typeof value !== 'string' && typeof value !== 'number') return value ? [`--${flag}`] : [];
    return String(value).startsWith('-') ? [`--${flag}=${value}`] : [`--${flag}`, String(value)];
  };
  const flagWords = Object.entries(flags).flatMap(([flag, values]) =>
    [values].flat().flatMap((one) => wordsOf(flag, one)),
  );
  const looksLikeFlag = operands.some((operand) => operand.startsWith('-'));
  const words = looksLikeFlag ? [...flagWords, '--', ...operands] : [...operands, ...flagWords];
  return ['go-boom', name, ...words].map(shellWord).join(' ');
}
