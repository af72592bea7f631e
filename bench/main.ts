// `npm run bench -- [SECTION...] [--scale 0.1] [--runs 5] [--against DIR]`: speed and memory, through the real command.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { InputError } from '../src/support/errors.js';
import { matchName } from '../src/support/names.js';
import { parseNumber, parseWhole } from '../src/support/notation.js';
import { type Bench, mainIn } from './measure.js';
import { alternatives } from './sections/alternatives.js';
import { memory } from './sections/memory.js';
import { native } from './sections/native.js';
import { overheads } from './sections/overheads.js';
import { python } from './sections/python.js';
import { strategies } from './sections/strategies.js';
import { variants } from './sections/variants.js';
import { versions } from './sections/versions.js';
import { workers } from './sections/workers.js';

const SECTIONS: Record<string, (bench: Bench) => void> = {
  native,
  versions,
  variants,
  alternatives,
  workers,
  overheads,
  strategies,
  memory,
  python,
};

function fail(error: unknown): void {
  console.error((error as Error).message);
  process.exitCode = error instanceof InputError ? 2 : 1;
}

function main(scratch: string): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      runs: { type: 'string', default: '3' },
      against: { type: 'string' },
    },
  });
  const chosen = positionals.map((name) => matchName(name, Object.keys(SECTIONS), 'section'));
  const runs = parseWhole(values.runs, '--runs', 1, 100);
  const scale = parseNumber(values.scale) ?? 0;
  if (scale <= 0) throw new InputError('--scale must be a number above 0, such as 0.1.');

  if (chosen.includes('versions') && !values.against) throw new InputError('The section versions needs --against DIR.');
  if (values.against && !existsSync(mainIn(values.against))) {
    throw new InputError(`--against needs a built checkout, but there is no ${mainIn(values.against)}.`);
  }

  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  console.log(`Runs of each: ${runs}. Scale: ${scale}${scale < 1 ? ', so start-up weighs more than it should' : ''}.`);
  for (const name of chosen.length > 0 ? chosen : Object.keys(SECTIONS)) {
    try {
      SECTIONS[name]({ scratch, runs, against: values.against, scaled: (games) => Math.ceil(games * scale) });
    } catch (error) {
      fail(error);
    }
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'go-boom-bench-'));
try {
  main(scratch);
} catch (error) {
  fail(error);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
