import { parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../support/errors.js';
import { findName } from '../support/names.js';
import { type Setting, withSettings } from '../support/notation.js';
import { quoted } from '../support/text.js';
import { BUILT_IN_NAMES } from './built-ins.js';
import { isPlugin, type StrategySource } from './strategy-ref.js';

export const LABEL_SOURCES = ['name', 'file'] as const;

export type LabelSource = (typeof LABEL_SOURCES)[number];

export interface LabelRequest {
  /** The label that the user set. */
  readonly label?: string;
  readonly name: string;
  readonly source: StrategySource;
  /** The path as the user wrote it. */
  readonly shown: string;
  readonly settings: readonly Setting[];
}

/** One label for each request, no two alike. A plugin goes by its path if its name is taken or would mislead. */
export function distinctLabels(requests: readonly LabelRequest[], labelBy: LabelSource): string[] {
  const nameOf = ({ name, source, shown }: LabelRequest): string =>
    labelBy === 'file' && source.kind !== 'built-in' ? parse(shown).name : name;
  const unlabelled = requests.filter(({ label }) => label === undefined);
  const wanted = requests.map((request) => {
    if (request.label !== undefined) return ownLabel(request, request.label, requests);
    const name = nameOf(request);
    const hasNamesake = unlabelled.some(
      (other) => nameOf(other) === name && !isDeepStrictEqual(other.source, request.source),
    );
    const misleads = isPlugin(request) && passesForOurs(name);
    return withSettings(hasNamesake || misleads ? request.shown : name, request.settings);
  });
  const taken = new Set(wanted);
  return wanted.map((label, index) => {
    const setBy = requests.findIndex((request) => request.label === label);
    if (index === (setBy < 0 ? wanted.indexOf(label) : setBy)) return label;
    let repeat = 2;
    while (taken.has(`${label}#${repeat}`)) repeat++;
    taken.add(`${label}#${repeat}`);
    return `${label}#${repeat}`;
  });
}

/** Whether it is a field's label or a built-in's, with or without parameters or a `#2`. */
function passesForOurs(name: string): boolean {
  return findName(name.split(/[:#]/)[0], BUILT_IN_NAMES) !== undefined || /^field:/i.test(name);
}

/** `#2` says "the same again", so it must not tell two different strategies apart. */
function ownLabel(request: LabelRequest, label: string, requests: readonly LabelRequest[]): string {
  const identity = ({ name, source, settings }: LabelRequest): unknown => [name, source, settings];
  const namesakes = requests.filter((other) => other.label === label);
  if (namesakes.every((other) => isDeepStrictEqual(identity(other), identity(request)))) return label;
  throw new InputError(`Two different strategies have the label ${quoted(label)}. Give each its own.`);
}
