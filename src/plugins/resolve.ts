// From strategies as a user writes them, or as a run stored them, to references that a worker can play.

import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fault } from '../player/fault.js';
import { resolveParams } from '../player/params.js';
import type { ParamValue } from '../player/strategy.js';
import { InputError } from '../support/errors.js';
import { matchName } from '../support/names.js';
import { type Item, type Setting, withSettings } from '../support/notation.js';
import { builtFile, isFile, relativePath, shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';
import { BUILT_IN_NAMES } from './built-ins.js';
import { faultLine } from './fault-text.js';
import { absolutePath, findPlugin, parseStrategy, type StrategyText } from './find.js';
import { fingerprintOf } from './fingerprint.js';
import { STRATEGIES } from './folder.js';
import { distinctLabels, type LabelSource } from './labels.js';
import { type LoadedCode, type LoadOptions, loadCode } from './load.js';
import type { StoredStrategy, StrategyRef, StrategySource } from './strategy-ref.js';

/** A plugin that did not load. */
export interface LoadFailure {
  readonly label: string;
  readonly source: StrategySource;
  readonly fault: Fault;
}

/** A mistake in one of several strategies. */
export class StrategyTextError extends InputError {
  constructor(
    message: string,
    readonly index: number,
  ) {
    super(message);
  }
}

type Configured = Omit<StrategyRef, 'label' | 'text' | 'relativeText'>;

/** Finds and loads each strategy. One that does not load is a failure in its place; other mistakes throw. */
export async function resolveStrategies(
  items: readonly Item[],
  { directory, describe, notify }: LoadOptions,
  labelBy: LabelSource = 'name',
): Promise<(StrategyRef | LoadFailure)[]> {
  const notices = new Set<string>();
  const requests = mapItems(items, (item) => {
    const parsed = parseStrategy(item, directory);
    return { ...parsed, ...findPlugin(STRATEGIES, parsed.target, directory, (notice) => notices.add(notice)) };
  });
  for (const notice of notices) notify(notice);
  const codes = await loadCode(
    requests.map(({ shown, source }) => ({ name: shown, source })),
    describe,
  );
  const drafts = mapItems(requests, (request, index) => {
    const code = codes[index];
    if ('fault' in code) return { ...request, name: request.target, outcome: code };
    const settings = request.settings.map(([name, value]): Setting => [paramName(code, name), value]);
    return { ...request, name: code.name, settings, outcome: configure(code, Object.fromEntries(settings), directory) };
  });
  return distinctLabels(drafts, labelBy).map((label, index) => {
    const { outcome, source, ...request } = drafts[index];
    if ('fault' in outcome) return { label, source, fault: outcome.fault };
    const text = textOf(request, outcome, (path) => path);
    return { label, text, relativeText: textOf(request, outcome, relativePath), ...outcome };
  });
}

function textOf({ label, settings }: StrategyText, strategy: Configured, writePath: (path: string) => string): string {
  const { name, source, params, paramSpecs } = strategy;
  const written = settings.map(
    ([key, value]): Setting => [key, paramSpecs[key].file && value ? writePath(String(params[key])) : value],
  );
  const target = source.kind === 'built-in' ? name : writePath(source.path);
  return `${label === undefined ? '' : `${label}=`}${withSettings(target, written)}`;
}

/** Gives loaded code its parameters. A file that is given starts from `directory`, a default one from the plugin. */
export function configure(
  { name, description, paramSpecs, digest, source }: LoadedCode,
  given: Readonly<Record<string, ParamValue>>,
  directory: string,
): Configured | { fault: Fault } {
  const values = resolveParams({ name, params: paramSpecs }, given);
  const files: Record<string, string> = {};
  for (const [key, { file }] of Object.entries(paramSpecs)) {
    if (!file || values[key] === '') continue;
    const isGiven = Object.hasOwn(given, key);
    const ownFolder = source.kind === 'built-in' ? builtFile('strategies') : dirname(source.path);
    const candidates = (isGiven ? [directory] : [ownFolder, directory]).map((base) =>
      absolutePath(String(values[key]), base),
    );
    files[key] = candidates.find(isFile) ?? candidates[0];
    if (isFile(files[key])) continue;
    const detail = `There is no file ${quoted(shortPath(files[key]))} for the parameter ${key}. Give one as ${key}=PATH.`;
    if (isGiven) throw new InputError(`${name}: ${detail}`);
    return { fault: { kind: 'load', phase: 'module', detail } };
  }
  return {
    name,
    description,
    params: { ...values, ...files },
    paramSpecs,
    fingerprint: fingerprintOf(digest, files),
    source,
  };
}

function paramName({ name, paramSpecs }: LoadedCode, text: string): string {
  const names = Object.keys(paramSpecs);
  if (names.length === 0) throw new InputError(`${name} takes no parameters. Remove ${quoted(text)}.`);
  return matchName(text, names, `${name} parameter`);
}

function mapItems<Given, Result>(items: readonly Given[], convert: (item: Given, index: number) => Result): Result[] {
  return items.map((item, index) => {
    try {
      return convert(item, index);
    } catch (error) {
      throw error instanceof InputError ? new StrategyTextError(error.message, index) : error;
    }
  });
}

/** Which file counts if there is one at the stored path, and one at the end of that path below the working folder. */
export type FilePlace = 'as stored' | 'nearest';

/**
 * A stored run's strategies as they are now, with their stored labels and parameters. Compare the fingerprints to
 * learn whether they have changed. Throws an InputError if one is gone or does not load.
 */
export async function reloadStrategies(
  stored: readonly StoredStrategy[],
  options: LoadOptions,
  place: FilePlace = 'as stored',
): Promise<StrategyRef[]> {
  const found = stored.map(({ name, source, label }) =>
    source.kind === 'built-in'
      ? { name: matchName(name, BUILT_IN_NAMES, 'strategy'), source }
      : { name, source: { ...source, path: realpathSync.native(relocate(source.path, label, options, place)) } },
  );
  return (await loadCode(found, options.describe)).map((code, index) => {
    if ('fault' in code) throw new InputError(faultLine(code.fault, found[index].source));
    const { label, text, relativeText, params, moves } = stored[index];
    const given = Object.entries(params)
      .filter(([key]) => Object.hasOwn(code.paramSpecs, key))
      .map(([key, value]) => [
        key,
        code.paramSpecs[key].file && value ? relocate(String(value), label, options, place) : value,
      ]);
    const configured = configure(code, Object.fromEntries(given), options.directory);
    if ('fault' in configured) throw new InputError(faultLine(configured.fault, code.source));
    return { label, text, relativeText, moves, ...configured };
  });
}

/** After a project is moved or copied to another machine, its files are at the same paths below the new folder. */
function relocate(path: string, label: string, { directory, notify }: LoadOptions, place: FilePlace): string {
  const steps = path.split(/[\\/]/);
  const moved = steps.map((_, skipped) => join(directory, ...steps.slice(skipped))).find(isFile);
  if (isFile(path) && (place === 'as stored' || (moved ?? path) === path)) return path;
  if (!moved) {
    throw new InputError(`The run's strategy ${quoted(label)} needs ${path}, which is gone. Put it back there.`);
  }
  notify(
    `${path} ${isFile(path) ? "is not the run's any more" : 'is gone'}, so ${shortPath(moved, directory)} is used in its place.`,
  );
  return moved;
}
