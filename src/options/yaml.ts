// Reads YAML, and so JSON, with every value left as the text that was typed: `007` and `1e3` are not numbers.
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  type ParsedNode,
  parseAllDocuments,
  type Scalar,
  visit,
} from 'yaml';
import { InputError } from '../support/errors.js';
import { nameKey } from '../support/names.js';
import { oneLine, quoted } from '../support/text.js';

/** Enough for every strategy and variant of a run to be an alias. */
const MAX_ALIASES = 1000;

export class LineError extends InputError {
  constructor(
    message: string,
    /** From 1. */
    readonly line: number,
  ) {
    super(message);
  }
}

export interface Yaml {
  readonly value: unknown;
  /** The line of the deepest key or item of `path` that the text has. */
  lineOf(path: readonly (string | number)[]): number;
}

type Refuse = (message: string, node: unknown) => never;

export function parseYaml(source: string): Yaml {
  const lineCounter = new LineCounter();
  // An unclosed bracket or quote is reported past the end of the text.
  const lineAt = (offset: number): number => lineCounter.linePos(Math.min(offset, source.trimEnd().length)).line;
  const lineOfNode = (node: unknown): number => lineAt((isNode(node) && node.range?.[0]) || 0);
  const refuse: Refuse = (message, node) => {
    throw new LineError(message, lineOfNode(node));
  };
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter };
  const [document, ...others] = parseAllDocuments(source, options);
  const [problem] = document ? [...document.errors, ...document.warnings] : [];
  if (problem) throw new LineError(explain(problem), lineAt(problem.pos[0]));
  const second = others.find(({ contents }) => !isBlank(contents));
  if (second)
    throw new LineError('A second document starts here. Keep one experiment to a file.', lineAt(second.range[0]));
  if (!document || isBlank(document.contents)) return { value: null, lineOf: () => 1 };
  joinAtCommas(document, source);
  checkNodes(document, refuse, lineOfNode);
  try {
    const value = document.toJS({ maxAliasCount: MAX_ALIASES });
    return { value, lineOf: (path) => lineOfNode(placeOf(document.contents, path)) };
  } catch {
    return refuse('The aliases expand too far. Use fewer.', document.contents);
  }
}

function explain({ code, message }: { code: string; message: string }): string {
  if (code === 'RESOURCE_EXHAUSTION')
    return 'The experiment is nested too deeply. It needs only keys, values and lists.';
  const fix = code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Check the indentation, and put text that holds ": " in quotes.' : '';
  return `Not valid YAML or JSON: ${oneLine(message).slice(0, 200)}.${fix}`;
}

function placeOf(root: unknown, path: readonly (string | number)[]): unknown {
  let [node, place] = [root, root];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
    if (pair) [node, place] = [pair.value, pair.key];
    else if (isSeq(node) && typeof step === 'number') node = place = node.items[step];
  }
  return place;
}

function checkNodes(document: Document, refuse: Refuse, lineOfNode: (node: unknown) => number): void {
  const anchors = new Map<string, unknown>();
  visit(document, (_, node, ancestors) => {
    if (isAlias(node) && (!anchors.has(node.source) || ancestors.some((outer) => outer === anchors.get(node.source)))) {
      refuse(`${quoted(`*${node.source}`)} names no earlier anchor. If it is text, put it in quotes.`, node);
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
    if (isMap(node)) checkKeys(node.items, refuse, lineOfNode);
    if (!isScalar(node)) return;
    if (node.source?.includes('\ufffd')) refuse('This line is not UTF-8 text. Save the file as UTF-8.', node);
    if (isBlank(node))
      refuse('A value is missing. Give one, in quotes if it starts with # or &, or remove the line.', node);
    node.value = isPlain(node) && /^(null|~)$/.test(node.source) ? null : node.source;
  });
}

function checkKeys(pairs: readonly Pair[], refuse: Refuse, lineOfNode: (node: unknown) => number): void {
  const seen = new Map<string, unknown>();
  for (const { key, value } of pairs) {
    if (!isScalar(key) && !isAlias(key)) refuse('A key must be a name.', key);
    const name = String(key);
    if (value === null) refuse(`${quoted(name)} has no value. Write KEY: VALUE, and a list in [brackets].`, key);
    const first = seen.get(nameKey(name));
    if (first) refuse(`The key ${quoted(name)} is given twice, first on line ${lineOfNode(first)}. Keep one.`, key);
    seen.set(nameKey(name), key);
  }
}

/** Inside brackets or braces YAML splits `1,000,000`, `2,4,12` and `standard:decks=2,ace=low` at their commas. */
function joinAtCommas(document: Document, source: string): void {
  /** Adds `next` to `previous` again if the text from the comma on matches `rest`. */
  const join = (previous: unknown, next: unknown, rest: RegExp): boolean => {
    if (!isPlain(previous) || !isPlain(next)) return false;
    const text = source.slice(previous.range[1], next.range[1]);
    if (!rest.test(text)) return false;
    previous.source += text;
    previous.range[1] = next.range[1];
    return true;
  };
  visit(document, {
    Seq(_, list) {
      const kept: unknown[] = [];
      for (const item of list.items) {
        const last = kept.at(-1) as ParsedNode | undefined;
        // In [monte-carlo: a=1,b=2] the text to go on with is the value of a map of one pair.
        const previous = isMap(last) && source[last.range[0]] !== '{' ? last.items[0].value : last;
        const hasSettings = previous !== last || (isPlain(last) && last.source.includes(':'));
        if (!(list.flow && hasSettings && join(previous, item, /^,(\d{3}$|[\w-]+=)/))) kept.push(item);
      }
      list.items = kept;
    },
    Map(_, map) {
      const kept: Pair[] = [];
      for (const pair of map.items) {
        if (!(map.flow && pair.value === null && join(kept.at(-1)?.value, pair.key, /^,( *\d|[\w-]+=)/)))
          kept.push(pair);
      }
      map.items = kept;
    },
  });
}

function isPlain(node: unknown): node is Scalar.Parsed {
  return isScalar(node) && node.type === 'PLAIN' && node.tag === undefined;
}

function isBlank(node: unknown): boolean {
  return node === null || (isPlain(node) && node.source === '');
}
