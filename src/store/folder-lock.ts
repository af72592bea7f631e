// Keeps two processes from writing one folder. Each announces itself with an empty file and then looks for others,
// so there is no race to take over a dead process's lock, and locking needs no room on the disk.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { attempt, InputError } from '../support/errors.js';
import { quoted } from '../support/text.js';

const LOCK_NAME = /^\.go-boom-lock-(\w+)-(\d+)-(\d+)-(\d+)$/;
const THIS_HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
/** A process that cannot be asked when it started, as on another machine, shows that it lives by touching its lock. */
const TOUCH_MS = 5_000;
const SILENT_MS = 30_000;

const UNKNOWN_START = '0';

export interface FolderLock {
  /** False once the folder was deleted, or the lock taken over while this process was suspended. */
  isHeld(): boolean;
  unlock(): void;
}

/** Throws an InputError if another process holds the folder. */
export function lockFolder(folder: string): FolderLock {
  // A lock that came along in a copy of the folder names another inode.
  const inode = String(statSync(folder, { bigint: true }).ino);
  const own = `.go-boom-lock-${THIS_HOST}-${inode}-${process.pid}-${startOf(process.pid)}`;
  const ownPath = join(folder, own);
  const busy = (who: string): InputError =>
    new InputError(`Another process is writing ${quoted(folder)} (${who}). Wait for it to end, or stop it.`);
  try {
    writeFileSync(ownPath, '', { flag: 'wx' });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? busy(`pid ${process.pid}`) : error;
  }
  const toucher = setInterval(() => attempt(() => utimesSync(ownPath, new Date(), new Date())), TOUCH_MS).unref();
  const unlock = (): void => {
    clearInterval(toucher);
    attempt(() => rmSync(ownPath));
  };
  for (const name of readdirSync(folder)) {
    const [, host, place, pid, start] = LOCK_NAME.exec(name) ?? [];
    if (host === undefined || name === own) continue;
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const isTouched = Date.now() - touched < SILENT_MS;
    const startNow = host === THIS_HOST ? startOf(Number(pid)) : UNKNOWN_START;
    const lives = startNow === UNKNOWN_START || (startNow && start === UNKNOWN_START) ? isTouched : startNow === start;
    if (place === inode && lives) {
      unlock();
      throw busy(`pid ${pid}${host === THIS_HOST ? '' : ' on another machine'}`);
    }
    attempt(() => rmSync(join(folder, name)));
  }
  return { isHeld: () => existsSync(ownPath), unlock };
}

/** When a process started, which tells it from a later one with its pid. Undefined if it is dead. */
function startOf(pid: number): string | undefined {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (stat !== undefined) {
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    // A killed process lingers as a zombie until its parent asks after it.
    return fields[0] === 'Z' ? undefined : fields[19];
  }
  try {
    process.kill(pid, 0);
    return UNKNOWN_START;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? UNKNOWN_START : undefined;
  }
}
