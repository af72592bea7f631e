// A stored tuning, for `resume` and `report`.

import { reloadUnchanged } from '../../experiment/reload.js';
import { runTask, type TaskKind } from '../../store/task.js';
import { tuningDocument } from './document.js';
import { planTuning } from './plan.js';
import { savingAs } from './save.js';
import { Search } from './search.js';
import { Tuner } from './tuner.js';
import { readTuningCheckpoint } from './tuning.js';

export default {
  refusals: {
    add: 'Only a run takes latecomers.',
    games: 'A tuning shares out its games at the start, so it cannot be extended.',
  },

  /** Goes on to the result that an unbroken tuning has. */
  async resume(folder, options, session) {
    const { version, run: plan, request, measurements, standing } = readTuningCheckpoint(folder.path);
    const run = await reloadUnchanged({ plan, version }, options, session);
    const search = new Search(planTuning(run, request), measurements);
    const tuner = new Tuner(folder.path, search, options, session, standing.partial ? undefined : standing);
    return savingAs(options.save, run, session, () => runTask(tuner, folder, session, false));
  },

  document({ path }) {
    const { standing, run } = readTuningCheckpoint(path);
    return tuningDocument({ ...standing, out: path }, run);
  },
} satisfies TaskKind;
