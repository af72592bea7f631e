// The judge as a command's own process knows it.

import { type Fault, isLoadFault } from '../../player/fault.js';
import { faultReport } from '../../plugins/fault-text.js';
import { resolveStrategies } from '../../plugins/resolve.js';
import type { StoredStrategy, StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { allStrategies, cellName } from '../../run/plan.js';
import { loadOptions } from '../../workers/describe-job.js';
import { errorOfFault } from '../../workers/strategy-error.js';

/** `text` names it as any strategy is named. */
export async function loadJudge(
  text: string,
  moveTimeout: number,
  notify: (message: string) => void,
): Promise<StrategyRef> {
  const [judge] = await resolveStrategies([text], loadOptions(moveTimeout, notify));
  if ('fault' in judge) throw errorOfJudge(judge, judge.fault, '');
  return judge;
}

/** `table` is such as "standard, 4 players". One that did not load counts as bad input. */
export function errorOfJudge(
  { label, source }: Pick<StoredStrategy, 'label' | 'source'>,
  fault: Fault,
  table: string,
): Error {
  const error = new Error(faultReport(fault, `The judge ${label}`, source, table));
  return Object.assign(error, { name: isLoadFault(fault) ? 'InputError' : 'StrategyError' });
}

/** For the fault of a job that used `prepareWithJudge`. */
export function errorOfJudgedMatch(match: Match, judge: StrategyRef | undefined, fault: Fault): Error {
  const isJudges = judge && fault.strategy === allStrategies(match).length;
  return isJudges ? errorOfJudge(judge, fault, cellName(match)) : errorOfFault(match, fault);
}
