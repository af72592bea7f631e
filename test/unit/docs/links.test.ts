import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow, fromRoot, textOf } from '../../support/tree.js';

const proseOf = (page: string): string => textOf(page).replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them: a repeated heading gets -1, -2 and so on. */
function anchorsOf(page: string): string[] {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats > 0 ? `${slug}-${repeats}` : slug;
  });
}

function relativeLinksOf(page: string): string[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: |\b(?:href|src)=")([^\s)"]+)/gm)]
    .map(([, link]) => link)
    .filter((link) => !/^\w+:/.test(link));
}

function isShipped(path: string): boolean {
  return [...JSON.parse(textOf('package.json')).files, 'README.md', 'LICENSE'].some((shipped) =>
    `${path}/`.startsWith(`${shipped}/`),
  );
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = decodeURI(link).split('#');
  const target = path === '' ? page : posix.join(posix.dirname(page), path);
  if (target.startsWith('../') || !existsSync(fromRoot(target)) || !isShipped(target)) return false;
  return anchor === undefined || anchorsOf(target).includes(anchor);
}

test.each(['README.md', 'CHANGELOG.md', ...filesBelow('docs', '.md')])(
  'the relative links of %s resolve, in the tarball too',
  (page) => {
    expect(relativeLinksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
  },
);

test('links are found, and a wrong file or anchor is noticed', () => {
  const page = 'docs/how-to/debugging.md';
  expect(relativeLinksOf(page)).toEqual(expect.arrayContaining(['replay.md', '../reference/library.md#newgame']));
  expect(['absent.md', '#absent', 'replay.md#absent', '../../src'].filter((link) => resolves(page, link))).toEqual([]);
});

test('the index lists every page', () => {
  const listed = relativeLinksOf('docs/README.md').map((link) => `docs/${link}`);
  expect([...listed, 'docs/README.md'].sort()).toEqual(filesBelow('docs', '.md').toSorted());
});
