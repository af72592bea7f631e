// What a training writes into ./strategies/: an ordinary plugin, and the weights that it imports.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cellName } from '../../engine/rules.js';
import type { WeightsFile } from '../../engine/weights-file.js';
import { jsonText } from '../../store/stored-json.js';
import { writeFiles } from '../../store/write.js';
import { RunError } from '../../support/errors.js';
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

/** It replaces nothing. A file that is there must be just what it would write, as when it was stopped halfway. */
export function writePlugin(plan: TrainingPlan, weights: WeightsFile): void {
  const texts = [sourceOf(plan), jsonText(weights)];
  const files = pluginPaths(plan).map((path, index) => [path, texts[index]] as const);
  const unwritten = files.filter(([path, text]) => !isFile(path) || readText(path) !== text);
  const [taken] = unwritten.find(([path]) => existsSync(path)) ?? [];
  if (taken) throw new RunError(`${shortPath(taken)} has been made since the training began. Move it.`);
  // The plugin comes last, so that it is never there without its weights.
  writeFiles(new Map(unwritten.reverse()), { replaces: false });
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
