import { dirname } from 'node:path';
import { startRun } from '../../experiment/execute.js';
import { readExperimentFile } from '../../options/experiment-file.js';
import { picked, readOptions, SpecError } from '../../options/option.js';
import { OPTIONS, RUN_OPTIONS } from '../../options/table.js';
import { unlessAborted } from '../../support/stopping.js';
import { defineCommand, shownTask } from '../command.js';

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Run the experiment in a YAML or JSON file; flags override it',
  operands: 'FILE',
  options: { ...RUN_OPTIONS, ...picked(OPTIONS, 'sweep', 'rankBy', 'margin') },
  examples: [
    ['go-boom run experiment.yaml', 'Run it as written'],
    ['go-boom run experiment.yaml --games 1k', 'Try it at a small size first'],
  ],
  async run({ operands: [path], spec: flags, session }) {
    const file = await unlessAborted(readExperimentFile(path), session.signal);
    const spec = { ...file.spec, ...flags };
    const [fieldDirectory, variantDirectory] = [flags.field, flags.variants].map((given) => (given ? '.' : undefined));
    const directories = { directory: dirname(path), fieldDirectory, variantDirectory };
    const done = await startRun(spec, session, directories).catch((error) => {
      throw error instanceof SpecError && !(error.path[0] in flags) ? file.locate(error) : error;
    });
    const { redis, json } = readOptions(picked(OPTIONS, 'redis', 'json'), spec);
    return { ...shownTask(done, session, redis), isJson: json };
  },
});
