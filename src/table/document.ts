// The table as one HTML file, which holds its script, its style and its data.

import { readFileSync } from 'node:fs';
import { contentPolicy } from '../report/content-policy.js';
import { builtFile } from '../support/paths.js';
import { escapeMarkup, printable } from '../support/text.js';
import type { PageData } from './data.js';

/** For one page. A game takes some tens of kilobytes. */
export const MOST_GAMES = 200;

const bundled = (name: string): string => readFileSync(builtFile(`src/table/browser/${name}`), 'utf8');

/** JSON for the page. Its texts cannot end a script element, or reorder the words around them. */
export function pageJson(data: object): string {
  const json = JSON.stringify(data, (_, value) => (typeof value === 'string' ? printable(value) : value));
  return json.replaceAll('<', '\\u003c');
}

export function tableDocument(title: string, data: PageData): string {
  const script = bundled('main.js');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(script)}${data.games ? '' : "; connect-src 'self'"}">
<link rel="icon" href="data:,">
<title>${escapeMarkup(title)}</title>
<style>${bundled('main.css')}</style>
</head>
<body>
<noscript>The table needs JavaScript.</noscript>
<script type="application/json" id="data">${pageJson(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}
