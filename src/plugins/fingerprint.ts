// What identifies a strategy's code. Revisions stand for the toolkit's own, which may be edited as long as it plays the same.

import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Strategy } from '../player/strategy.js';

interface EnginePart {
  /** A mere mention counts: a needless change of fingerprint costs a resume, but a missed one mixes two strategies' games. */
  readonly calls: RegExp;
  /** The built-ins whose play rests on it. */
  readonly builtIns: readonly string[];
  /** Raise it whenever those calls would give other results for the same position and `rng`. */
  readonly revision: string;
}

export const ENGINE_PARTS: readonly EnginePart[] = [
  {
    calls: /\b(?:sample|sampleSeries|scoreCards|features|rateCards|bestCard|byPolicy)\b/,
    builtIns: ['card-counter', 'champion', 'ismcts', 'monte-carlo'],
    revision: 'search 1',
  },
  {
    calls: /\b(?:sample|sampleSeries|scoreCards|evaluateCards|outlook)\b/,
    builtIns: ['champion', 'ismcts', 'monte-carlo'],
    revision: 'worlds and outlook 2',
  },
];

/** Stored runs know a built-in's first revision by the digests of the files that it then had. */
export const FIRST_REVISIONS: Readonly<Record<string, readonly string[] | undefined>> = {
  random: ['a441b15fe9a3cf56661190a0b93b9dec7d04127288cc87250967cf3b52894d11'],
  'greedy-shed': ['7eeeb73670a49354b72afc60496515a86652dfdfe01154294eafe577d01335f5'],
  'rules-of-thumb': ['fe3fa7103e382635861afddc82d2cc21819566c02c155da6960129dbe9458b3e'],
  'card-counter': ['a32519edbe9d2a82bda017ef3f89c16badbcd6501f7b1e729b644a132d769808'],
};

const digest = (content: string | Buffer): string => hash('sha256', content);

export interface CodeDigest {
  readonly sources: string;
  /** The options of a tsconfig.json that change what the sources do, if any does. */
  readonly compilerOptions?: string;
}

/** Identifies a strategy's code: by the texts of its files, in the order of their imports, and the built-ins that it uses. */
export function sourcesDigest(texts: readonly string[], builtIns: readonly Strategy[] = []): string {
  const revisions = builtIns.flatMap(
    ({ name, revision }) => (revision === 1 && FIRST_REVISIONS[name]) || `${name} ${revision}`,
  );
  const parts = ENGINE_PARTS.filter(
    (part) => texts.some((text) => part.calls.test(text)) || builtIns.some(({ name }) => part.builtIns.includes(name)),
  );
  return digest([...texts.map(digest), ...new Set(revisions), ...parts.map(({ revision }) => revision)].join('\n'));
}

/** `files` holds the paths that the strategy's file parameters name, by parameter. */
export function fingerprintOf(
  { sources, compilerOptions }: CodeDigest,
  files: Readonly<Record<string, string>>,
): string {
  const contents = Object.keys(files)
    .sort()
    .map((name) => `${name} ${digest(withPlainLineEnds(readFileSync(files[name])))}`);
  const own = digest([sources, ...contents].join('\n')).slice(0, 32);
  return compilerOptions ? `${own}-${digest(compilerOptions).slice(0, 8)}` : own;
}

export function withoutCompilerOptions(fingerprint: string): string {
  return fingerprint.split('-')[0];
}

/** What stands for a fingerprint where the compiler's options are not known. */
export function withAnyCompilerOptions(fingerprint: string): string {
  return `${withoutCompilerOptions(fingerprint)}-any`;
}

function withPlainLineEnds(bytes: Buffer): string | Buffer {
  const isText = bytes.includes('\r\n') && !bytes.includes(0) && isUtf8(bytes);
  return isText ? bytes.toString().replaceAll('\r\n', '\n') : bytes;
}
