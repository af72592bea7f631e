import { spawnSync } from 'node:child_process';
import { optionalProgram } from './program.js';
import { fromRoot } from './tree.js';

export const PYTHON = optionalProgram('python3', 'python');

/** For a script that imports go_boom. */
export const PYTHON_ENV = { PYTHONPATH: fromRoot('python'), PYTHONDONTWRITEBYTECODE: '1', OMP_NUM_THREADS: '1' };

/** Like `optionalProgram`, it says what is skipped, and throws in CI. */
export function hasGymnasium(): boolean {
  const probe = 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("gymnasium"))';
  if (PYTHON && spawnSync(PYTHON, ['-c', probe]).status === 0) return true;
  if (process.env.CI) throw new Error('Python lacks gymnasium, and CI may not skip the tests that need it.');
  process.stderr.write('Skipping the tests that need gymnasium: Python does not have it.\n');
  return false;
}
