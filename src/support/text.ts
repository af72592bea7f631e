// Text for people to read.

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatWhole(count)} ${count === 1 ? one : many}`;
}

/** Replaces what XML forbids, and the controls that would reorder the text around a label. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
}

/** Text that may come from a user or a plugin, made unable to steer the terminal. Line breaks stay. */
export function harmless(text: string): string {
  return printable(text).replace(/[\t\r]/g, ' ');
}

/** A plugin's or another machine's text, fit to stand in a one-line message. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 600);
}

/** User text for a one-line message: in quotes, with line breaks escaped, and cut if long. */
export function quoted(text: string): string {
  const line = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  return `"${line.length > 200 ? `${line.slice(0, 200)}…` : line}"`;
}

/** `1,234,567`, whatever the locale, and without the cost of loading `Intl`. */
export function formatWhole(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Each with its length in seconds, and the least duration that is given in it. */
const TIME_UNITS = [
  ['h', 3600, 6000],
  ['min', 60, 100],
  ['s', 1, 1],
  ['ms', 1e-3, 1e-3],
  ['µs', 1e-6, 0],
] as const;

/** With two digits. */
export function duration(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, , least]) => seconds >= least) ?? TIME_UNITS[2];
  return `${Number((seconds / length).toPrecision(2))} ${unit}`;
}

/** Text that a spreadsheet does not take for a formula. */
export function spreadsheetText(text: string): string {
  return /^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text;
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}
