import { hyphenated } from '../../options/option.js';
import { RESUME_OPTIONS } from '../../options/table.js';
import { storedKinds, withFolder } from '../../store/folder.js';
import { readStoredJson } from '../../store/stored-json.js';
import type { TaskKind } from '../../store/task.js';
import { InputError } from '../../support/errors.js';
import { importBuilt } from '../../support/paths.js';
import { defineCommand, shownTask } from '../command.js';

export default defineCommand({
  group: 'Manage runs',
  summary: 'Go on with a stopped run, tuning or training, or extend a run',
  operands: 'RUN_DIR',
  options: RESUME_OPTIONS,
  examples: [
    ['go-boom resume results/my-run', 'Finish an interrupted run'],
    ['go-boom resume results/my-run --games 2M', 'Narrow its intervals with more games'],
    ['go-boom resume results/class --add late/*.ts', 'Enter latecomers in a run with --field'],
  ],
  async run({ operands: [path], options, spec, session }) {
    const held = await Promise.all(
      storedKinds(path).map(async (kind) => {
        const { refusals, resume } = await importBuilt<TaskKind>('tasks', kind);
        return { kind, resume, refusal: Object.entries(refusals).find(([key]) => key in spec) };
      }),
    );
    // Of several in one folder: one that takes these flags, and of those one that was stopped, or else the first.
    const willing = held.filter(({ refusal }) => !refusal);
    const isStopped = ({ kind }: { kind: string }): boolean => readStoredJson(path, `${kind}.json`).partial === true;
    const { kind, resume, refusal } = willing.findLast(isStopped) ?? willing[0] ?? held[0];
    if (refusal) throw new InputError(`${refusal[1]} Leave out --${hyphenated(refusal[0])}.`);
    return shownTask(
      await withFolder(path, kind, (folder) => resume(folder, options, session)),
      session,
      options.redis,
    );
  },
});
