import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import type { Fault } from '../../player/fault.js';
import { resolveParams } from '../../player/params.js';
import type { ParamSpecs } from '../../player/strategy.js';
import { storeBundle } from '../../plugins/bundle-store.js';
import { faultLine } from '../../plugins/fault-text.js';
import { fingerprintOf } from '../../plugins/fingerprint.js';
import { type Describe, loadBuiltIn } from '../../plugins/load.js';
import { readProgram } from '../../plugins/program/files.js';
import type { LoadedSource, PluginSource, StrategyRef } from '../../plugins/strategy-ref.js';
import { InputError } from '../../support/errors.js';
import { quoted } from '../../support/text.js';
import { unpackProgram } from '../code-store.js';
import { fileDigest, type SentCode, type SentStrategy } from '../protocol.js';
import { type FilesByParam, ownFile, ownPlugin, stepsOf } from './own-code.js';

type Download = (name: string) => Promise<Buffer>;

interface ResolvedCode {
  readonly sent: SentCode;
  readonly source: LoadedSource;
  readonly files: FilesByParam;
  /** A plugin has none until it has been described. */
  paramSpecs: ParamSpecs;
}

/** The strategies of one run. What it cannot have, it refuses with an InputError. */
export class StrategyResolver {
  readonly #resolved: ResolvedCode[] = [];
  readonly #temporary: (string | URL)[] = [];

  /** Without `download` nothing that is sent is run. */
  constructor(readonly download?: Download) {}

  /** It runs none of the code. A later call goes on with what is still missing. */
  async find(code: readonly SentCode[]): Promise<void> {
    for (const sent of code.slice(this.#resolved.length)) this.#resolved.push(await this.#resolve(sent));
  }

  /** Loads the plugins to learn their parameters, since a job's word could make any path a file that one reads. */
  async describe(describe: Describe): Promise<void> {
    const described = this.#resolved.map(async (code) => {
      if (code.source.kind === 'built-in') return;
      const [declared] = await describe([code.source]);
      if ('fault' in declared) throw new InputError(faultLine(declared.fault, code.source));
      code.paramSpecs = declared.paramSpecs;
    });
    await Promise.all(described);
  }

  strategyOf({ label, params: given, code }: SentStrategy): StrategyRef {
    if (code >= this.#resolved.length) throw new InputError(`The job is not valid: ${quoted(label)} has no code.`);
    const { sent, source, files, paramSpecs } = this.#resolved[code];
    const { name, fingerprint } = sent;
    const params = resolveParams({ name, params: paramSpecs }, { ...given, ...files });
    const stray = Object.keys(paramSpecs).find((key) => paramSpecs[key].file && params[key] !== (files[key] ?? ''));
    if (stray) throw new InputError(`The job is not valid: the file for ${quoted(stray)} has no digest.`);
    return { label, text: label, relativeText: label, name, params, paramSpecs, fingerprint, source };
  }

  /** The user knows a plugin by its path on their own machine. */
  withRunsPaths<Placed extends Pick<Fault, 'strategy' | 'location'>>(
    fault: Placed,
    strategies: readonly SentStrategy[],
  ): Placed {
    const { source, sent } = this.#resolved[strategies[fault.strategy ?? 0].code];
    if (source.kind === 'built-in') return fault;
    const location = fault.location?.replace(/^(?:\.?\/|[a-z]:\\).*?\.(?:[cm]?[jt]s|py)(?=:|$)/i, (file) => {
      const steps = relative(dirname(source.path), resolve(file)).replaceAll(sep, '/');
      const path = posix.join(posix.dirname(sent.shown), steps);
      return sent.shown.startsWith('./') ? `./${path}` : path;
    });
    return { ...fault, location };
  }

  discard(): void {
    for (const path of this.#temporary.splice(0)) rmSync(path, { recursive: true, force: true });
  }

  async #resolve(sent: SentCode): Promise<ResolvedCode> {
    const files: FilesByParam = {};
    for (const [param, file] of Object.entries(sent.files)) files[param] = await this.#file(file);
    // The build's digest covers the built-ins.
    if (sent.source.kind === 'built-in') return { ...loadBuiltIn(sent.name), sent, files };
    const { source: hint } = sent;
    const source = await (hint.kind === 'module' ? this.#module(sent, hint, files) : this.#program(sent, hint, files));
    return { sent, files, source, paramSpecs: {} };
  }

  async #module(sent: SentCode, hint: PluginSource, files: FilesByParam): Promise<LoadedSource> {
    const { bundlePlugin } = await import('../../plugins/bundle.js');
    const { path, code } = await ownPlugin(sent, hint, files, bundlePlugin).catch(async (error) => {
      return { path: hint.path, code: String(await this.#instead(error, sent.fingerprint)) };
    });
    const bundleUrl = storeBundle(code);
    this.#temporary.push(new URL(bundleUrl));
    return { kind: 'module', path, bundleUrl };
  }

  async #program(sent: SentCode, hint: PluginSource, files: FilesByParam): Promise<LoadedSource> {
    const { source, digest } = await ownPlugin(sent, hint, files, async (path) => readProgram(path)).catch(
      async (error) => readProgram(unpackProgram(await this.#instead(error, sent.fingerprint), this.#newFolder())),
    );
    if (fingerprintOf(digest, files) === sent.fingerprint) return source;
    throw new InputError(`What was sent for ${quoted(sent.shown)} has another fingerprint than the run's.`);
  }

  #newFolder(): string {
    const folder = mkdtempSync(join(tmpdir(), 'go-boom-'));
    this.#temporary.push(folder);
    return folder;
  }

  async #file(file: SentCode['files'][string]): Promise<string> {
    try {
      return ownFile(file);
    } catch (error) {
      const bytes = await this.#instead(error, file.digest);
      // It keeps its name, since a plugin may go by the extension.
      const path = join(this.#newFolder(), stepsOf(file.path).at(-1) ?? 'file');
      writeFileSync(path, bytes);
      if (fileDigest(path) === file.digest) return path;
      throw new InputError(`What was sent for ${quoted(file.path)} has another digest than the run's.`);
    }
  }

  /** What the run sends in place of what this worker lacks, if it accepts code. */
  #instead(lack: unknown, name: string): Promise<Buffer> {
    if (!this.download || !(lack instanceof InputError)) throw lack;
    return this.download(name);
  }
}
