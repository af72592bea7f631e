// A tuning's result as a strategy of its own: the one that was tuned, with other defaults.

import { rmSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { builtInNamed } from '../../plugins/built-ins.js';
import type { PluginFile } from '../../plugins/folder.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { playsOtherwise, withMoves } from '../../run/moves.js';
import type { Cell, PlayablePlan } from '../../run/plan.js';
import { newPluginFile } from '../../store/plugin-file.js';
import type { Done } from '../../store/task.js';
import { writeFiles } from '../../store/write.js';
import { InputError, RunError } from '../../support/errors.js';
import { shortPath } from '../../support/paths.js';
import { shellCommand } from '../../support/shell.js';
import type { Session } from '../../workers/session.js';
import { keepsStart, type Tuning } from './tuning.js';

/** Runs a tuning, and saves its result under `name`, if there is one. Throws first if that cannot be done. */
export async function savingAs(
  name: string | null,
  { strategies: [strategy], cells: [cell] }: PlayablePlan,
  session: Session,
  tune: () => Promise<Done<Tuning>>,
): Promise<Done<Tuning>> {
  if (name === null) return tune();
  const file = newPluginFile(name);
  if (strategy.source.kind === 'program') {
    throw new InputError(
      `--save writes TypeScript, which cannot import the program ${strategy.name}. Leave it out, and copy the tuned values into your file.`,
    );
  }
  const done = await tune();
  try {
    const values = keepsStart(done.json) ? done.json.start : done.json.tuned;
    const tuned = { ...strategy, params: { ...strategy.params, ...values }, moves: undefined };
    if (!done.isPartial) await save(file, tuned, done.json, cell, session);
  } catch (error) {
    const failure = error as Error;
    failure.message += ` The tuning is kept. Save it with: ${shellCommand('resume', [done.out], { save: 'OTHER' })}`;
    return { ...done, failure };
  }
  const saved = `Saved the ${keepsStart(done.json) ? 'starting' : 'tuned'} values as ${file.name}, in ${shortPath(file.path)}.`;
  session.notify(done.isPartial ? `${file.name} is not saved yet. Give --save again when you resume.` : saved);
  return done;
}

/** Leaves no file unless that plays as the tuned strategy does. */
async function save(file: PluginFile, tuned: StrategyRef, tuning: Tuning, cell: Cell, session: Session): Promise<void> {
  writeFiles(new Map([[file.path, sourceOf(file, tuned, tuning)]]), { replaces: false });
  try {
    const [{ moves }] = await withMoves([tuned], cell, session);
    const [saved] = await withMoves(
      (await session.load([file.path])).map((one) => ({ ...one, moves })),
      cell,
      session,
    );
    if (playsOtherwise({ moves }, saved) || (moves && !saved.moves))
      throw new RunError(
        `A copy of ${tuned.name} with other defaults plays other cards than it does with the tuned values, so none is saved.`,
      );
  } catch (error) {
    rmSync(file.path);
    throw error;
  }
}

function sourceOf(file: PluginFile, { name, source, params, paramSpecs }: StrategyRef, tuning: Tuning): string {
  const text = JSON.stringify;
  const fromFile = (path: string): string =>
    `./${relative(dirname(file.path), path).replaceAll(sep, '/')}`.replace('./../', '../');
  const defaults = Object.entries(params).flatMap(([key, value]) => {
    // A default file is looked for beside the strategy that declares it.
    const isFile = paramSpecs[key].file && value !== '';
    if (!isFile && value === paramSpecs[key].default) return [];
    return `    ${text(key)}: ${text(isFile ? fromFile(String(value)) : value)},\n`;
  });
  const base =
    source.kind === 'built-in'
      ? `{ ${builtInNamed(name).exportName} as base } from 'go-boom/strategies'`
      : `base from ${text(fromFile(source.path))}`;
  const { field, variant, players, seed } = tuning;
  return `import { deriveStrategy } from 'go-boom';
import ${base};

export default deriveStrategy(base, {
  name: ${text(file.name)},
  description: ${text(`${name}, tuned against ${field} for ${variant} with ${players} players, from the seed ${seed}.`)},
  defaults: {
${defaults.join('')}  },
});
`;
}
