// Turns a run's batches and strategies into what workers are sent.

import { readFileSync } from 'node:fs';
import { ENTRY_POINTS } from '../../plugins/bundle-store.js';
import { allStrategies, listedAs } from '../../plugins/participants.js';
import type { LoadedModule, StrategyRef } from '../../plugins/strategy-ref.js';
import { isPlugin } from '../../plugins/strategy-ref.js';
import type { Batch } from '../../run/batch.js';
import type { PlayablePlan } from '../../run/plan.js';
import { shortPath } from '../../support/paths.js';
import { packProgram } from '../code-store.js';
import { fileDigest, type Manifest, type SentCode, type SentJob, type SentStrategy } from '../protocol.js';

export class Packer {
  readonly manifest: Manifest;
  /** The bundles and files as they were first seen, so that they may be edited while the run goes on. */
  readonly contents = new Map<string, Buffer>();
  readonly #indexes = new Map<string, number>();

  constructor(plan: PlayablePlan) {
    this.manifest = { moveTimeout: plan.moveTimeout, code: [], sampled: [], cell: plan.cells[0] };
    // The build's digest covers the built-ins.
    for (const one of allStrategies(plan).filter(isPlugin)) {
      if (one.moves) this.manifest.sampled.push({ ...this.#sent(one), moves: one.moves });
    }
  }

  /** Code that no batch has needed yet is added to the manifest. */
  pack({ match, ...deals }: Batch): SentJob {
    const sent = allStrategies(match).map((one) => this.#sent(one));
    return { ...deals, match: { ...match, ...listedAs(match, sent) } };
  }

  #sent(strategy: StrategyRef): SentStrategy {
    const { name, fingerprint, source } = strategy;
    const key = JSON.stringify([name, fingerprint, source]);
    const index = this.#indexes.get(key) ?? this.manifest.code.push(this.#describe(strategy)) - 1;
    this.#indexes.set(key, index);
    return { label: strategy.label, params: strategy.params, code: index };
  }

  #describe({ name, fingerprint, source, params, paramSpecs }: StrategyRef): SentCode {
    const files: SentCode['files'] = {};
    for (const param of Object.keys(paramSpecs).filter((key) => paramSpecs[key].file && params[key] !== '')) {
      const path = String(params[param]);
      files[param] = { path, digest: fileDigest(path) };
      this.contents.set(files[param].digest, readFileSync(path));
    }
    if (source.kind === 'built-in') return { name, fingerprint, files, source, shown: name };
    this.contents.set(fingerprint, source.kind === 'module' ? unlinkedBundle(source) : packProgram(source.path));
    return {
      name,
      fingerprint,
      files,
      source: { kind: source.kind, path: source.path },
      shown: shortPath(source.path),
    };
  }
}

/** A worker links it to its own copy of the package. */
function unlinkedBundle({ bundleUrl }: LoadedModule): Buffer {
  let code = readFileSync(new URL(bundleUrl), 'utf8');
  for (const [name, url] of ENTRY_POINTS) code = code.replaceAll(JSON.stringify(url), JSON.stringify(name));
  return Buffer.from(code);
}
