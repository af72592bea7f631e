// What a training writes into ./strategies/: an ordinary plugin, and the weights that it imports.
import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { WeightsFile } from '../../engine/weights-file.js';
import { unwritable, writeNewFile } from '../../plugins/new-file.js';
import { cellName } from '../../run/plan.js';
import { jsonText } from '../../store/stored-json.js';
import { InputError } from '../../support/errors.js';
import { isFile, shortPath } from '../../support/paths.js';
import { counted } from '../../support/text.js';
import { readText } from '../../support/text-file.js';
import { fieldOf, type TrainingPlan } from './plan.js';

type Named = Pick<TrainingPlan, 'name' | 'directory'>;

const weightsName = (name: string): string => `${name}.weights.json`;

/** The plugin's, then that of its weights. */
export function pluginPaths({ name, directory }: Named): string[] {
  return [`${name}.ts`, weightsName(name)].map((file) => join(directory, 'strategies', file));
}

/** Throws now what would otherwise come at the end of the training. */
export function checkPluginPaths(named: Named): void {
  const paths = pluginPaths(named);
  const folder = join(named.directory, 'strategies');
  try {
    accessSync(existsSync(folder) ? join(folder, '/') : named.directory, constants.W_OK);
  } catch (error) {
    throw unwritable(paths[0], error);
  }
  const taken = paths.find((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new InputError(`${shortPath(taken)} already exists. Choose another name.`);
}

/** It replaces nothing. A file that is there must be just what it would write, as when it was stopped halfway. */
export function writePlugin(plan: TrainingPlan, weights: WeightsFile): void {
  const texts = [sourceOf(plan), jsonText(weights)];
  const files = pluginPaths(plan).map((path, index) => ({ path, text: texts[index] }));
  const unwritten = files.filter(({ path, text }) => !isFile(path) || readText(path) !== text);
  const taken = unwritten.find(({ path }) => existsSync(path));
  if (taken) throw new InputError(`${shortPath(taken.path)} has been made since the training began. Move it.`);
  // The plugin comes last, so that it is never there without its weights.
  for (const { path, text } of unwritten.reverse()) writeNewFile(path, text);
}

function sourceOf(plan: TrainingPlan): string {
  const { name, run } = plan;
  const field = fieldOf(plan);
  const tables = run.cells.length > 1 ? `${counted(run.cells.length, 'kind')} of table` : cellName(run.cells[0]);
  const description = `A network trained ${field ? `against ${field.label}` : 'by self-play'} (${tables}).`;
  return `import { byPolicy, defineStrategy, trainedPolicy } from 'go-boom';
import weights from './${weightsName(name)}' with { type: 'json' };

// Other plugins can import this, to search with it: view.scoreCards(rng, { policy }).
export const policy = trainedPolicy(weights, '${weightsName(name)}');

export default defineStrategy({
  name: '${name}',
  description: ${JSON.stringify(description)},
  choose: byPolicy(policy),
  rate: (view) => view.rateCards(policy),
});
`;
}
