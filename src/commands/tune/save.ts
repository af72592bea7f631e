// A tuning's result as a strategy of its own: the one that was tuned, with other defaults.
import { relative, sep } from 'node:path';
import { builtInNamed } from '../../plugins/built-ins.js';
import type { NewStrategyFile } from '../../plugins/new-file.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { InputError } from '../../support/errors.js';
import { keepsStart, type Tuning } from './tuning.js';

/** The saved file imports the strategy, which only a module or a built-in allows. */
export function checkSavable({ name, source }: StrategyRef): void {
  if (source.kind !== 'program') return;
  throw new InputError(
    `--save writes TypeScript, which cannot import the program ${name}. Leave it out, and copy the tuned values into your file.`,
  );
}

export function saveStrategy(
  file: NewStrategyFile,
  { name, source, params, paramSpecs }: StrategyRef,
  tuning: Tuning,
): void {
  const text = JSON.stringify;
  const fromFile = (path: string): string =>
    `./${relative(file.folder, path).replaceAll(sep, '/')}`.replace('./../', '../');
  const values = Object.entries({ ...params, ...(keepsStart(tuning) ? tuning.start : tuning.tuned) });
  const defaults = values.flatMap(([key, value]) => {
    // A default file is looked for beside the strategy that declares it.
    const isFile = paramSpecs[key].file && value !== '';
    if (!isFile && value === paramSpecs[key].default) return [];
    return `    ${text(key)}: { ...base.params[${text(key)}], default: ${text(isFile ? fromFile(String(value)) : value)} },\n`;
  });
  const base =
    source.kind === 'built-in'
      ? `{ ${builtInNamed(name).exportName} as base } from 'go-boom/strategies'`
      : `base from ${text(fromFile(source.path))}`;
  const { field, variant, players, seed } = tuning;
  file.write(`import ${base};

export default {
  ...base,
  name: ${text(file.name)},
  description: ${text(`${name}, tuned against ${field} for ${variant} with ${players} players, from the seed ${seed}.`)},
  params: {
    ...base.params,
${defaults.join('')}  },
};
`);
}
