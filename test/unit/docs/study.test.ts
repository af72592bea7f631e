import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { fromRoot, textOf } from '../../support/tree.js';

const NAMES = readdirSync(fromRoot('experiments')).map((file) => file.replace('.yaml', ''));

test('every experiment has published results and a command in the findings', () => {
  expect(readdirSync(fromRoot('results/study')).sort()).toEqual(NAMES.toSorted());
  for (const name of NAMES)
    expect(textOf('docs/explanation/findings.md')).toContain(`go-boom run experiments/${name}.yaml\n`);
});

test('a quick experiment gives its published tables and chart again, byte for byte', async () => {
  const folder = workspace();
  await folder.succeed(['run', fromRoot('experiments/rounds-or-games.yaml'), '--out', 'run']);
  const files = readdirSync(fromRoot('results/study/rounds-or-games'));
  expect(files).toEqual(expect.arrayContaining(Object.keys(folder.csvFiles('run'))));
  for (const file of files) {
    const made = folder.read(file.endsWith('.svg') ? `run/charts/${file}` : `run/${file}`);
    expect(made, file).toBe(textOf(`results/study/rounds-or-games/${file}`));
  }
});
