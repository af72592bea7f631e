// `peak-memory PROGRAM WORD...` runs a program, and prints the peak memory of all its processes in kilobytes. It goes
// by Linux's PSS, which counts a page that they share once.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';

const SAMPLE_MS = 25;

function kilobytesOf(pid: number | string): number {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    const children: string[] = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + kilobytesOf(child), own);
  } catch {
    // It has ended meanwhile.
    return 0;
  }
}

const [program, ...words] = process.argv.slice(2);
const child = spawn(program, words, { stdio: ['ignore', 'ignore', 'inherit'] });
let peak = 0;
setInterval(() => {
  peak = Math.max(peak, kilobytesOf(child.pid as number));
}, SAMPLE_MS);
child.on('exit', (status) => {
  console.log(peak);
  process.exit(status ?? 1);
});
