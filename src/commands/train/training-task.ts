// A stored training, for `resume` and `report`.

import { reloadUnchanged } from '../../experiment/reload.js';
import { runTask, type TaskKind } from '../../store/task.js';
import { readTrainingCheckpoint } from './plan.js';
import { Trainer } from './trainer.js';
import { trainingDocument, trainingOf } from './training.js';

export default {
  refusals: {
    games:
      'A training slows its steps toward its last game, so it cannot be extended; train --from starts another from its weights.',
    add: 'Only a run takes latecomers.',
    redis: 'A training runs on one machine.',
    pluginOutput: 'A training has no choice of where plugins print.',
    noReport: 'A training always writes its report.',
    save: 'Only a tuning has a strategy to save.',
  },

  /** Goes on to the result that an unbroken training has. */
  async resume(folder, options, session) {
    const { version, plan, state } = readTrainingCheckpoint(folder.path);
    const run = await reloadUnchanged({ plan: plan.run, version }, options, session);
    return runTask(new Trainer(folder.path, { ...plan, run }, state, session), folder, session, false);
  },

  document({ path }) {
    const { plan, state } = readTrainingCheckpoint(path);
    return trainingDocument(trainingOf(plan, state, path));
  },
} satisfies TaskKind;
