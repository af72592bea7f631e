// A document as one HTML page, which asks for nothing. Its one script sorts the tables.

import { withShortCards } from '../support/card-text.js';
import { groupBy } from '../support/lists.js';
import { counted, escapeMarkup } from '../support/text.js';
import { toSvgs } from './charts/svg.js';
import { contentPolicy } from './content-policy.js';
import {
  type Block,
  type Chart,
  type Column,
  type Document,
  listed,
  type Note,
  type Part,
  partsIn,
  plainText,
  rendered,
  type Section,
  styled,
  type TableBlock,
  type Words,
} from './document.js';
import { SORTING_SCRIPT } from './sorting.js';
import { STACKING_COLUMNS, STYLE } from './style.js';

const SPAN_TAGS = {
  name: 'bdi',
  code: 'code',
  cards: 'span',
  strong: 'b',
  muted: 'span',
  small: 'small',
  aside: 'small',
  link: 'a',
};
const LONG_NAME = 24;

type Drawings = ReadonlyMap<Chart, string>;

/** The page under `name`, after each of its charts that has a file. Equal documents give equal bytes. */
export async function pageFiles(document: Document, name: string): Promise<Map<string, string>> {
  const [first, ...rest] = partsIn([
    document.sections,
    document.details?.(),
    document.closing?.('FOLDER'),
  ]) as Section[];
  const drawings = await toSvgs(chartsIn([first, rest]));
  const files = [...drawings].flatMap(([{ file }, svg]) => (file ? [[file, `${svg}\n`] as const] : []));
  return new Map([...files, [name, pageOf(document, first ? [first, ...rest] : [], drawings)]]);
}

function chartsIn(block: Block): Chart[] {
  return partsIn(block).flatMap((part) => (part.type === 'chart' ? part : 'body' in part ? chartsIn(part.body) : []));
}

function pageOf(
  { kind, finding, description, facts, seed, notes }: Document,
  sections: readonly Section[],
  drawings: Drawings,
): string {
  const idOf = ({ title }: Section): string => plainText(title).toLowerCase().replace(/\W+/g, '-');
  const bodies = sections.map(
    (one, index) =>
      `<section id="${idOf(one)}"><h2>${html(one.title)}</h2>\n${blockHtml(one.body, drawings)}${index === 0 ? notesHtml(notes) : ''}</section>\n`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(SORTING_SCRIPT)}">
<link rel="icon" href="data:,">
<title>Go Boom ${kind}${html(description && `: ${description.trim().split('\n')[0]}`)}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>${html(finding)}</h1>
${description ? `<p class="description">${html(description.trim())}</p>` : ''}
<p class="facts">Go Boom ${kind}. ${html(facts)}; seed <code>${html(seed)}</code>.</p>
<nav>${sections.map((one) => `<a href="#${idOf(one)}">${html(one.title)}</a>`).join('')}</nav>
</header>
<main>
${bodies.join('') || notesHtml(notes)}</main>
<script>${SORTING_SCRIPT}</script>
</body>
</html>
`;
}

function html(given: Words): string {
  return rendered(given, escapeMarkup, ({ style, words, address }, inner) => {
    const tag = SPAN_TAGS[style];
    const look = style === 'muted' ? style : style === 'name' && plainText(words).length > LONG_NAME && 'long';
    const attribute = address ? ` href="${escapeMarkup(address)}"` : look ? ` class="${look}"` : '';
    return `${tag === 'small' ? ' ' : ''}<${tag}${attribute}>${style === 'cards' ? withShortCards(inner) : inner}</${tag}>`;
  });
}

/** Many would push the results out of sight, so they share one box. */
function notesHtml(notes: readonly Note[]): string {
  if (notes.length === 0) return '';
  const summary = listed([...groupBy(notes, ({ kind }) => kind)].map(([kind, { length }]) => counted(length, kind)));
  const items = notes.map(({ text }) => `<li>${html(text)}</li>\n`).join('');
  return `<details class="notes"${notes.length === 1 ? ' open' : ''}><summary>${html(summary)}</summary>\n<ul>${items}</ul></details>\n`;
}

/** Charts in a row share a gallery. */
function blockHtml(block: Block, drawings: Drawings): string {
  const parts = partsIn(block);
  const isChart = (index: number): boolean => parts[index]?.type === 'chart';
  const texts = parts.map((part, index) => {
    const [before, after] = [isChart(index - 1), isChart(index + 1)];
    const text = partHtml(part, drawings);
    if (!isChart(index) || before === after) return text;
    return after ? `<div class="gallery">${text}` : `${text}</div>\n`;
  });
  return texts.join('');
}

function partHtml(part: Part, drawings: Drawings): string {
  switch (part.type) {
    case 'sentence':
      return `<p>${html(part.words)}</p>\n`;
    case 'key':
      return `<p class="key">${html(part.words)}</p>\n`;
    case 'command':
      return `<pre>${html(part.words)}</pre>\n`;
    case 'note':
      return `<p class="notice">${html(part.text)}</p>\n`;
    case 'chart':
      return `<figure>${drawings.get(part)}</figure>\n`;
    case 'table':
      return tableHtml(part);
    case 'side-by-side':
      return `<div class="side-by-side">${blockHtml(part.body, drawings)}</div>\n`;
    case 'section': {
      const [title, body] = [html(part.title), blockHtml(part.body, drawings)];
      if (!part.fold) return `<h3>${title}</h3>\n${body}`;
      return `<details${part.fold === 'open' ? ' open' : ''}><summary>${title}</summary>\n${body}</details>\n`;
    }
  }
}

/** The keys share each row's heading, which heads its card where the table is too wide for its place. */
function tableHtml({ keys, columns, hasMixedRows }: TableBlock): string {
  const ofKeys = (wordsOf: (key: Column) => Words): Words =>
    keys.map((key, index) => [index > 0 && ' · ', wordsOf(key)]);
  const headings = [ofKeys(({ heading }) => heading), ...columns.map(({ heading }) => heading)];
  const labels = headings.map((heading) => ` data-heading="${html(plainText(heading))}"`);
  const rows = keys[0].cells.map((_, row) => {
    const cells = columns.map(
      ({ cells, intervals }, index) =>
        `<td${labels[index + 1]}>${html([cells[row], intervals && styled('aside', intervals[row])])}</td>`,
    );
    return `<tr><th scope="row"${keys.length > 1 ? labels[0] : ''}>${html(ofKeys(({ cells }) => cells[row]))}</th>${cells.join('')}</tr>\n`;
  });
  const kind = columns.every(({ isText }) => isText) ? 'words' : 'numbers';
  const size = Math.min(headings.length, STACKING_COLUMNS.most);
  // Figures of different kinds have no order.
  const isSortable = rows.length > 1 && kind === 'numbers' && !hasMixedRows;
  const head = headings
    .map((heading) => `<th scope="col">${isSortable ? `<button>${html(heading)}</button>` : html(heading)}</th>`)
    .join('');
  return `<div class="table"><table class="${kind} ${kind}-${size}"><thead><tr>${head}</tr></thead><tbody>\n${rows.join('')}</tbody></table></div>\n`;
}
