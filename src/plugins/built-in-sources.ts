// Reads the compiled built-ins as text. The compiler's output is regular enough to need no parser.
import { dirname, join } from 'node:path';
import { builtFile } from '../support/paths.js';
import { readText } from '../support/text-file.js';
import type { CodeSource } from './fingerprint.js';

/**
 * What stands for the text of a built-in's file when that was edited but plays as it did, so that stored runs resume.
 * A test ties each to its play. Take one out to change the play; `random` and `greedy-shed` never may.
 */
const RELEASED: Readonly<Record<string, CodeSource>> = {
  random: 'random',
  'greedy-shed': 'greedy-shed',
  'card-counter': { digest: 'a32519edbe9d2a82bda017ef3f89c16badbcd6501f7b1e729b644a132d769808', searches: true },
  'monte-carlo': { digest: '3c2c2946a835b7b5f894e8bde5f91ca0839803f118b4da8dfcae827b888af9d9', searches: true },
};

const INDEX = builtFile('strategies/lib/index.js');
const STATEMENT = /^(?:import|export)\b([^;'"]*?)\bfrom ['"]([^'"]+)['"]/gm;

/** The modules that a compiled module imports or re-exports, each with the text between the keyword and `from`. */
export function importsOf(code: string): { clause: string; specifier: string }[] {
  return [...code.matchAll(STATEMENT)].map(([, clause, specifier]) => ({ clause, specifier }));
}

/** The names that an import clause takes from its module; undefined if it takes all. */
export function importedNames(clause: string): string[] | undefined {
  const list = /\{([^}]*)\}/.exec(clause)?.[1];
  return list?.split(',').map((item) => item.trim().split(/\s+/)[0]);
}

/** All that these exports of `go-boom/strategies` are made from; without names, of all its exports. */
export function builtInSources(exportNames?: readonly string[]): CodeSource[] {
  const sources = new Map<string, CodeSource>();

  const addExports = (names?: readonly string[]): void => {
    for (const { clause, specifier } of importsOf(readText(INDEX))) {
      const offered: string[] = clause.match(/[\w$]+(?=\s*[,}])/g) ?? [];
      const isWanted = !names || clause.includes('*') || names.some((name) => offered.includes(name));
      if (isWanted) addFile(join(dirname(INDEX), specifier));
    }
  };

  const addFile = (path: string): void => {
    if (sources.has(path)) return;
    const text = readText(path);
    const released = Object.keys(RELEASED).find((name) => path === builtFile(`strategies/${name}.js`));
    sources.set(path, released ? RELEASED[released] : text);
    for (const { clause, specifier } of importsOf(text)) {
      if (specifier === 'go-boom/strategies') addExports(importedNames(clause));
      else if (specifier.startsWith('.')) addFile(join(dirname(path), specifier));
    }
  };

  addExports(exportNames);
  return [...sources.values()];
}
