import { dirname } from 'node:path';
import { SpecError } from '../../options/keys.js';
import type { Command } from '../command.js';
import { RUN_KEYS, specFlags, specOf } from '../flags.js';

export const runCommand: Command = {
  name: 'run',
  operands: 'FILE',
  operandCount: [1, 1],
  summary: 'Run the experiment in a YAML or JSON file; flags override it',
  flags: specFlags(...RUN_KEYS, 'sweep', 'rank-by', 'margin'),
  examples: [
    ['go-boom run experiment.yaml', 'Run it as written'],
    ['go-boom run experiment.yaml --games 1k', 'Try it at a small size first'],
  ],
  async run({ operands: [path], flags }) {
    const { readExperimentFile } = await import('../../options/experiment-file.js');
    const file = await readExperimentFile(path);
    const overrides = specOf(flags);
    const { playAndPrint } = await import('../show-run.js');
    try {
      return await playAndPrint(
        { ...file.spec, ...overrides },
        { directory: dirname(path), fieldDirectory: overrides.field === undefined ? undefined : process.cwd() },
      );
    } catch (error) {
      throw error instanceof SpecError && !(error.path[0] in overrides) ? file.locate(error) : error;
    }
  },
};
