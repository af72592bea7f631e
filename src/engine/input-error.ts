import { distance } from 'fastest-levenshtein';

/** A mistake in what the user gave. Its message is one line that names the cause and the fix. */
export class InputError extends Error {
  override name = 'InputError';
}

/** `hand-size`, `handSize` and `HAND_SIZE` all give the same key. */
export function nameKey(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

export function findName<Name extends string>(text: string, names: readonly Name[]): Name | undefined {
  const key = nameKey(text);
  return names.find((name) => name === text) ?? names.find((name) => nameKey(name) === key);
}

/** The one of `names` that `text` is most likely a slip for, if any is close. */
export function nearestName(text: string, names: readonly string[]): string | undefined {
  const key = nameKey(text).slice(0, 100);
  let nearest = key.length > 2 ? names.find((name) => nameKey(name).startsWith(key)) : undefined;
  let fewestEdits = nearest === undefined ? Math.max(2, Math.floor(key.length / 3)) + 1 : 2;
  for (const name of names) {
    const edits = distance(key, nameKey(name));
    if (edits < fewestEdits) [nearest, fewestEdits] = [name, edits];
  }
  return nearest;
}

/** User text for a one-line message: in quotes, with line breaks escaped, and cut if long. */
export function quoted(text: string): string {
  const line = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  return `"${line.length > 200 ? `${line.slice(0, 200)}…` : line}"`;
}

/** The one of `names` that `text` spells; otherwise throws with the nearest. `kind` is a noun, such as "variant". */
export function matchName<Name extends string>(text: string, names: readonly Name[], kind: string): Name {
  const found = findName(text, names);
  if (found !== undefined) return found;
  const nearest = nearestName(text, names);
  const choices = names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'There are none to choose from.';
  throw new InputError(`Unknown ${kind} ${quoted(text)}. ${nearest ? `Did you mean "${nearest}"?` : choices}`);
}
