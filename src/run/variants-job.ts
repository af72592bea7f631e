// Makes a run's variants from their texts. It is a job only where they name files, which may do anything.

import { isDeepStrictEqual } from 'node:util';
import { EndlessGame, RULE_OPTIONS } from '../engine/rules.js';
import { blaming, SpecError, type SpecPath } from '../options/option.js';
import { parseSweep, type Sweep, sweptSettings } from '../options/sweep.js';
import { LIMITS } from '../options/table.js';
import { checkGameEnds } from '../player/new-game.js';
import type { Variant, VariantPart } from '../player/variant.js';
import { unusedFunctions } from '../player/variant-rules.js';
import { joinVariant, namedPart, VARIANT_NAMES, type VariantText } from '../player/variant-text.js';
import { declarationOf, placeOfMember, VARIANT } from '../plugins/declaration.js';
import { pluginLocation } from '../plugins/locate.js';
import { importInstance } from '../plugins/prepare.js';
import type { Declaration, LoadedModule } from '../plugins/strategy-ref.js';
import { InputError } from '../support/errors.js';
import { findName } from '../support/names.js';
import { formatWhole, quoted } from '../support/text.js';
import { defineJob } from '../workers/job.js';
import type { Settings, StoredVariant } from './plan.js';
import { rulesAt } from './plan.js';
import { checkDistinct } from './settings.js';

export interface VariantsRequest {
  readonly texts: readonly VariantText[];
  readonly sweeps: readonly string[];
  /** The table sizes that may be played, the smallest first, and how many of them will be. */
  readonly players: readonly number[];
  readonly tableSizes: number;
  /** Each with the names that stand for it, and what a command calls it. */
  readonly files: readonly (LoadedModule & { readonly names: readonly string[]; readonly text: string })[];
}

export interface ReadVariants extends Pick<Settings, 'variants' | 'sweeps'> {
  /** By file. */
  readonly declarations?: readonly Declaration[];
  readonly notices: readonly string[];
}

type Refused = { readonly problem: string; readonly path: SpecPath };

export default defineJob<VariantsRequest, ReadVariants | Refused>(
  import.meta.url,
  async (request, { heartbeat, retireWith }) => {
    const { files } = request;
    const variants: unknown[] = [];
    const declarations: Declaration[] = [];
    for (const [index, file] of files.entries()) {
      variants.push(await importInstance(file, index, heartbeat));
      declarations.push(declarationOf(variants[index], file.path, VARIANT));
    }
    const partNamed = (name: string): VariantPart => {
      const index = files.findIndex(({ names }) => names.includes(name));
      if (index < 0) return namedPart(name);
      const [{ path, text }, { name: own }] = [files[index], declarations[index]];
      const isTaken = findName(own, VARIANT_NAMES) || declarations.filter((other) => other.name === own).length > 1;
      const placeOf = (member: string, thrown?: unknown): string =>
        pluginLocation(Object(thrown).stack) ?? placeOfMember(path, member);
      return { variant: variants[index] as Variant, label: isTaken ? text : own, text, placeOf };
    };
    try {
      return retireWith({ ...readVariants(request, partNamed), declarations });
    } catch (error) {
      if (error instanceof SpecError) return retireWith({ problem: error.message, path: error.path });
      throw error;
    }
  },
);

/** Throws a SpecError. */
export function readVariants(request: VariantsRequest, partNamed: (name: string) => VariantPart): ReadVariants {
  const parts = request.texts.map(({ names }, index) => blaming('variants', () => names.map(partNamed), index));
  const sweeps = request.sweeps.map((text, index) => blaming('sweep', () => parseSweep(text, parts.flat()), index));
  checkSweeps(sweeps, parts.length * request.tableSizes);
  const byText = request.texts.map((text, index) =>
    blaming('variants', () => sweptVariants(parts[index], text, sweeps, request.players), index),
  );
  const variants = byText.flat();
  const notices = byText.flatMap((own, index) =>
    unusedFunctions(
      parts[index],
      own.flatMap((variant) => request.players.map((count) => rulesAt(variant, count))),
    ),
  );
  const labels = variants.map(({ label }) => label);
  const twin = labels.find((label, index) => sweeps.length > 0 && labels.indexOf(label) < index);
  if (twin)
    throw new SpecError(`The sweep makes the same variant twice: ${quoted(twin)}. List fewer variants.`, 'variants');
  checkDistinct('variants', labels);
  return { variants, sweeps, notices };
}

function checkSweeps(sweeps: readonly Sweep[], unswept: number): void {
  const options = sweeps.map(({ option }) => option);
  const again = options.findIndex((option, index) => options.indexOf(option) < index);
  if (again >= 0)
    throw new SpecError(`The option ${options[again]} is swept twice. List all its values at once.`, 'sweep', again);
  const cells = sweeps.reduce((product, { values }) => product * values.length, unswept);
  if (cells <= LIMITS.cells) return;
  const limit = `A run takes at most ${formatWhole(LIMITS.cells)} cells (variants times table sizes)`;
  throw new SpecError(`${limit}, not ${formatWhole(cells)}. Sweep fewer values, as in target=50,100,200.`, 'sweep');
}

/** One that lacks a swept parameter is played without it. */
function sweptVariants(
  parts: readonly VariantPart[],
  given: VariantText,
  sweeps: readonly Sweep[],
  players: readonly number[],
): StoredVariant[] {
  const base = joinVariant(parts, given);
  const own = sweeps.filter(({ option }) => Object.hasOwn(RULE_OPTIONS, option) || Object.hasOwn(base.params, option));
  const swept =
    own.length > 0 ? sweptSettings(given.settings, own).map((settings) => joinVariant(parts, { settings })) : [base];
  return swept.map((joined) => {
    const { label, text, params } = joined;
    const all = players.map((count) => [count, joined.rulesAt(count)] as const);
    for (const [count, rules] of all) {
      try {
        checkGameEnds(rules, count);
      } catch (error) {
        throw error instanceof EndlessGame ? new InputError(`${label}, ${count} players: ${error.message}`) : error;
      }
    }
    const [[, rules]] = all;
    const others = all.filter(([, other]) => !isDeepStrictEqual(other, rules));
    return {
      ...{ label, text, rules },
      ...(others.length > 0 && { rulesByPlayers: Object.fromEntries(others) }),
      ...(Object.keys(params).length > 0 && { params }),
      ...(sweeps.length > 0 && { base: { label: base.label, text: base.text } }),
    };
  });
}
