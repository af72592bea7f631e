import { InputError } from '../../support/errors.js';
import type { Command } from '../command.js';
import { specFlags, specOf } from '../flags.js';

export const resumeCommand: Command = {
  name: 'resume',
  operands: 'RUN_DIR',
  operandCount: [1, 1],
  summary: 'Go on with a stopped run, tuning or training, or extend a run',
  flags: {
    games: { kind: 'text', description: 'Extend the run to this many games, counted as when it was started.' },
    ...specFlags('workers', 'redis', 'no-report', 'move-timeout', 'plugin-output', 'json'),
    save: { kind: 'text', description: "Write a tuning's result to ./strategies/ under this name." },
  },
  examples: [
    ['go-boom resume results/my-run', 'Finish an interrupted run'],
    ['go-boom resume results/my-run --games 2M', 'Narrow its intervals with more games'],
  ],
  async run({ operands: [folder], flags }) {
    const { showRun, showTraining, showTuning } = await import('../show-run.js');
    const { holdsTuning } = await import('../../commands/tune/tuning.js');
    const { holdsTraining } = await import('../../commands/train/training.js');
    const changes = specOf(flags);
    const isTraining = holdsTraining(folder);
    if (!isTraining && holdsTuning(folder)) {
      const { resumeTuning } = await import('../../commands/tune/tune.js');
      return showTuning(
        (listeners) => resumeTuning(folder, changes, flags.save as string | undefined, listeners),
        changes,
      );
    }
    if (flags.save !== undefined) throw new InputError('Only a tuning has a strategy to save. Leave out --save.');
    if (isTraining) {
      const { resumeTraining } = await import('../../commands/train/train.js');
      return showTraining((listeners) => resumeTraining(folder, changes, listeners), changes);
    }
    const { resumeRun } = await import('../../experiment/resume.js');
    return showRun((listeners) => resumeRun(folder, changes, listeners), changes);
  },
};
