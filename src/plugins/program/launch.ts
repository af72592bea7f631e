// Starts a program, with no shell.
import { type ChildProcess, spawn } from 'node:child_process';
import { loadError } from '../../player/fault.js';
import { packageFile, shortPath } from '../../support/paths.js';
import { quoted } from '../../support/text.js';
import { isPythonFile } from '../folder.js';
import { firstLineOf } from './files.js';

const PYTHON_VARIABLE = 'GO_BOOM_PYTHON';
/** Cards are text, so with Python's own random hashes a set of them would have another order in each process. */
const PYTHON_ENV = { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONUNBUFFERED: '1', PYTHONDONTWRITEBYTECODE: '1' };

/** `errors` is the descriptor for its standard error. Throws a FaultError. */
export function launch(path: string, errors: number): ChildProcess {
  const refuse = (problem: string): never => {
    throw loadError(shortPath(path), problem);
  };
  if (process.platform === 'win32') refuse('Programs play on Linux and macOS. On Windows, run go-boom in WSL.');
  if (isPythonFile(path)) {
    const named = process.env[PYTHON_VARIABLE];
    for (const python of named ? [named] : ['python3', 'python']) {
      const child = tryToSpawn(python, [packageFile('python/run_bot.py'), path], errors, PYTHON_ENV);
      if (child) return child;
    }
    refuse(
      named
        ? `${PYTHON_VARIABLE} names ${quoted(named)}, which cannot be started. Set it to the path of a Python.`
        : `It needs Python, and there is no python3 or python on the PATH. Install it, or set ${PYTHON_VARIABLE} to its path.`,
    );
  }
  const line = firstLineOf(path);
  // The system would hand it to a shell.
  if (line?.startsWith('#!') === false) refuse('It names no interpreter. Start it with a line such as #!/bin/sh');
  const fix = line?.endsWith('\r') ? 'Save the file with LF line ends.' : 'Install it, or mend that line.';
  return (
    tryToSpawn(path, [], errors) ??
    refuse(line ? `The interpreter in ${quoted(line)} cannot be started. ${fix}` : 'This system cannot start it.')
  );
}

function tryToSpawn(command: string, words: string[], errors: number, env: object = {}): ChildProcess | undefined {
  try {
    const child = spawn(command, words, { stdio: ['pipe', 'pipe', errors], env: { ...process.env, ...env } });
    return child.on('error', () => {}).pid === undefined ? undefined : child;
  } catch {
    return undefined;
  }
}
