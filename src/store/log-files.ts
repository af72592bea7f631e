// logs/LABEL.log: what each plugin printed, under `--plugin-output files`.
import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync, statSync, truncateSync } from 'node:fs';
import { labelsOf } from '../plugins/participants.js';
import type { Plan } from '../run/plan.js';
import type { Folder } from './folder.js';

const FOLDER = 'logs';
const MAX_NAME_LENGTH = 50;

export const isLogName = (name: string): boolean => name.startsWith(`${FOLDER}/`);

/** By strategy. A label keeps what any file system takes, and a hash tells apart those that would then be the same. */
export function logNames(plan: Pick<Plan, 'strategies' | 'fields'>): string[] {
  const labels = labelsOf(plan);
  const plain = labels.map((label) =>
    [...label.replace(/^[./\\]+/, '').replace(/[^\p{L}\p{N}_.,=#+-]/gu, '_')].slice(0, MAX_NAME_LENGTH).join(''),
  );
  const keys = plain.map((name) => name.toLowerCase());
  return plain.map((name, index) => {
    const isTaken = name === '' || keys.indexOf(keys[index]) !== keys.lastIndexOf(keys[index]);
    return `${FOLDER}/${name}${isTaken ? `-${hash('sha256', labels[index]).slice(0, 8)}` : ''}.log`;
  });
}

export class LogFiles {
  /** By strategy. */
  readonly bytes: number[];
  readonly #names: readonly string[];

  /** `bytes` are those of a checkpoint. What was written after it is cut off, since its games are played again. */
  constructor(
    readonly folder: Folder,
    plan: Plan,
    bytes: readonly number[],
  ) {
    this.#names = logNames(plan);
    this.bytes = this.#names.map((name, strategy) => {
      const kept = bytes[strategy] ?? 0;
      if (kept === 0 && plan.pluginOutput !== 'files') return 0;
      const size = statSync(folder.pathOf(name), { throwIfNoEntry: false })?.size ?? 0;
      if (size > kept) truncateSync(folder.pathOf(name), kept);
      return Math.min(size, kept);
    });
  }

  /** Those that hold anything. */
  get files(): string[] {
    return this.#names.filter((_, strategy) => this.bytes[strategy] > 0);
  }

  /** `logs` are by strategy. If it throws, none of them counts. */
  append(logs: readonly string[]): void {
    if (!logs.some(Boolean)) return;
    this.folder.checkLock();
    mkdirSync(this.folder.pathOf(FOLDER), { recursive: true });
    for (const [strategy, lines] of logs.entries())
      if (lines) appendFileSync(this.folder.pathOf(this.#names[strategy]), lines);
    for (const [strategy, lines] of logs.entries()) this.bytes[strategy] += Buffer.byteLength(lines);
  }
}
