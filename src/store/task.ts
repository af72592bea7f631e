// The one runner of work that has a folder: a run, a tuning, a training or an analysis.

import { blaming, SpecError, type Values } from '../options/option.js';
import { RemoteError } from '../options/redis-address.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { type Document, partsIn } from '../report/document.js';
import { InputError, RunError } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { quoted } from '../support/text.js';
import type { Session } from '../workers/session.js';
import { StrategyError } from '../workers/strategy-error.js';
import { type Folder, kindsIn, withFolder } from './folder.js';
import { jsonText, readStoredJson } from './stored-json.js';
import { cannotWrite, type Files } from './write.js';

const CHECKPOINT_MS = 4_000;

/** `running` is also what a killed process leaves behind. */
export const STATUSES = ['running', 'finished', 'interrupted', 'faulted'] as const;
export type Status = (typeof STATUSES)[number];

export interface TaskResult<Json> {
  /** What `--json` prints. */
  readonly json: Json;
  readonly document: Document;
  /** The files beside the report and the state. */
  readonly files?: Files;
  readonly isPartial?: boolean;
}

export interface Task<Json> {
  /** The files that it is sure to write, but for the report. */
  readonly names: readonly string[];
  /** Further ones that earlier work of its kind may have left. */
  readonly leftovers?: readonly string[];
  readonly hasReport: boolean;
  /**
   * Goes on to the end, or until the session is stopped. It calls `keep` once it has something worth keeping. Until
   * then the folder stays as it was, and from then on `state` is saved, whenever the task awaits.
   */
  work(keep: () => Promise<void>): Promise<void>;
  /** All that `resume` needs, with `KIND.json` last. `results` are the other files that the folder then holds. */
  state?(status: Status, results: readonly string[]): Files | Promise<Files>;
  /** Whether it writes this file itself, as it goes. */
  isStreamed?(name: string): boolean;
  result(): TaskResult<Json>;
}

export interface Done<Json> extends TaskResult<Json> {
  readonly out: string;
  /** The folder that `resume` takes to go on with it. */
  readonly home: string;
  readonly report?: string;
  /** What went wrong once the result was safe. */
  readonly failure?: Error;
}

/** The default export of a `KIND-task.ts`, through which `resume` and `report` reach stored work. */
export interface TaskKind {
  /** The flags of `resume` that it does not take, each with the reason. */
  readonly refusals: Partial<Record<keyof typeof RESUME_OPTIONS, string>>;
  resume(folder: Folder, options: Values<typeof RESUME_OPTIONS>, session: Session): Promise<Done<unknown>>;
  /** It loads no strategy. */
  document(folder: Folder): Document;
}

/**
 * The one check of what a folder holds before new work begins there. With `force` the work replaces that of its own
 * kind, and goes beside any other. `force` is undefined if the command has no such flag.
 */
export function claimFolder(folder: Folder, task: Task<unknown>, force: boolean | undefined): void {
  const { path, kind } = folder;
  const kinds = kindsIn(path);
  const held = kinds.includes(kind) ? kind : kinds[0];
  // Work that keeps no state is made anew each time.
  const clash = task.state && namesOf(task, folder).find((name) => folder.has(name));
  blaming('out', () => refuseForeign(folder, namesOf(task, folder)));
  if (force || !(held || clash)) return;
  const fixes = [
    'Use another --out',
    force === false && `add --force to ${held && held !== kind ? 'write beside' : 'replace'} it`,
    held === kind && `go on with it: ${shellCommand('resume', [path])}`,
  ].filter(Boolean);
  const holds = held ? `a ${held}` : `a file named ${clash}`;
  throw new SpecError(
    `${quoted(path)} already holds ${holds}. ${fixes.join(', or ')}${held === kind ? '' : '.'}`,
    'out',
  );
}

function namesOf({ names, hasReport }: Task<unknown>, folder: Folder): readonly string[] {
  return hasReport ? [...names, folder.reportName] : names;
}

function refuseForeign(folder: Folder, names: readonly string[]): void {
  const [name] = folder.foreign(names);
  if (name === undefined) return;
  const problem = `${quoted(folder.path)} already holds a file named ${name}, which no ${folder.kind} there wrote.`;
  throw new InputError(`${problem} Move it, or use another folder.`);
}

/** Runs new work in the folder at `path`. `force` is as for `claimFolder`. */
export function startTask<Json>(
  path: string,
  kind: string,
  task: Task<Json>,
  session: Session,
  force?: boolean,
): Promise<Done<Json>> {
  return withFolder(path, kind, async (folder) => {
    claimFolder(folder, task, force);
    return runTask(task, folder, session, true);
  });
}

/** `isNew` unless the task goes on from what the folder holds, which it otherwise replaces. */
export async function runTask<Json>(
  task: Task<Json>,
  folder: Folder,
  session: Session,
  isNew: boolean,
): Promise<Done<Json>> {
  refuseForeign(folder, namesOf(task, folder));
  const { reportName } = folder;
  const earlier = [...folder.listed(), ...task.names, ...(task.leftovers ?? []), reportName];
  const foreign = folder.foreign(earlier);
  let stale = isNew ? earlier.filter((name) => !foreign.includes(name)) : [];
  let results = isNew ? [] : folder.listed().filter((name) => !task.isStreamed?.(name));

  async function save(status: Status, fresh?: Files): Promise<void> {
    const names = fresh ? [...fresh.keys()] : results;
    const files = new Map([...(fresh ?? []), ...((await task.state?.(status, names)) ?? [])]);
    folder.write(files);
    folder.remove([...stale, ...results].filter((name) => !files.has(name) && !names.includes(name)));
    [stale, results] = [[], names];
  }

  let timer: NodeJS.Timeout | undefined;
  let saving: Promise<void> | undefined;
  const unsaved: unknown[] = [];
  async function keep(): Promise<void> {
    if (timer) return;
    await save('running');
    timer = setInterval(() => {
      saving ??= save('running')
        .catch((error) => {
          unsaved.push(error);
          session.stop();
        })
        .finally(() => (saving = undefined));
    }, CHECKPOINT_MS);
  }

  try {
    try {
      await task.work(keep);
    } catch (error) {
      if (!timer || error !== session.signal.reason) throw error;
    } finally {
      clearInterval(timer);
      await saving;
    }
    if (unsaved.length > 0) throw unsaved[0];
    await session.endWorkers();
    const result = task.result();
    const hasReport = task.hasReport && !(result.isPartial && partsIn(result.document.sections).length === 0);
    const report = hasReport ? await reportFiles(result.document, folder, session) : [];
    await save(result.isPartial ? 'interrupted' : 'finished', new Map([...(result.files ?? []), ...report]));
    return {
      ...result,
      out: folder.path,
      home: folder.home,
      report: hasReport ? folder.pathOf(reportName) : undefined,
    };
  } catch (error) {
    // If this fails too, the last checkpoint stands, and the first error is the one to tell.
    if (timer) await save(error instanceof StrategyError ? 'faulted' : 'interrupted').catch(() => {});
    throw withNextStep(error, folder, timer !== undefined || !isNew);
  }
}

function withNextStep(thrown: unknown, folder: Folder, isKept: boolean): unknown {
  const error = 'syscall' in Object(thrown) ? cannotWrite(Object(thrown).path ?? folder.path, thrown) : thrown;
  if (!(error instanceof RunError && isKept && folder.isHeld)) return error;
  error.message += ` Go on with: ${shellCommand('resume', [folder.home])}${error instanceof RemoteError ? ` ${error.redisFlag}` : ''}`;
  return error;
}

/** Charts are named too late to be refused, and the page holds each anyway, so one whose name is taken is left out. */
async function reportFiles(document: Document, folder: Folder, session: Session): Promise<Files> {
  // Only a page needs Vega, which is slow to load.
  const { pageFiles } = await import('../report/page.js');
  const files = await pageFiles(document, folder.reportName);
  for (const name of folder.foreign([...files.keys()])) {
    files.delete(name);
    session.notify(`Did not write ${quoted(folder.pathOf(name))}: a file that no ${folder.kind} wrote is in its way.`);
  }
  return files;
}

/** Writes the report of stored work again, and gives its path. All else stays as it was written, in whichever format. */
export async function rewriteReport(document: Document, folder: Folder, session: Session): Promise<string> {
  const { reportName, kind } = folder;
  refuseForeign(folder, [reportName]);
  const files = new Map(await reportFiles(document, folder, session));
  const stored = readStoredJson(folder.path, `${kind}.json`);
  const isDrawn = (name: string): boolean => /\.(?:html|svg)$/.test(name);
  const before = folder.listed();
  const listed = [...before.filter((name) => !isDrawn(name)), ...files.keys()];
  if (stored.files) files.set(`${kind}.json`, jsonText({ ...stored, files: listed }));
  folder.write(files);
  folder.remove(before.filter((name) => !listed.includes(name)));
  return folder.pathOf(reportName);
}
