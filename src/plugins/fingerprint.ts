import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Strategy } from '../player/strategy.js';
import { ENGINE_PARTS, FIRST_REVISIONS } from './revisions.js';

function digest(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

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
