// Strategies share a thread's heap and its time, so the one that was running when either ran out may be innocent.

import { type Fault, isLoadFault } from '../player/fault.js';
import { faultPredicate, unownedFaultText } from '../plugins/fault-text.js';
import { allStrategies } from '../plugins/participants.js';
import { RunError } from '../support/errors.js';
import { errorOfFault, pluginsOf, StrategyError } from '../workers/strategy-error.js';
import { type Batch, type Executor, seatsOf } from './batch.js';
import { gamesPerDeal } from './seating.js';

/** Opens an executor whose workers hold nothing from before. */
export type OpenExecutor = () => Promise<Executor>;

/** A batch's fault, before it is known whose it is. */
export class UnconfirmedFault extends Error {
  constructor(
    readonly batch: Batch,
    readonly fault: Fault,
  ) {
    super(`${fault.kind}: ${fault.detail}`);
  }
}

/** The error to report for a fault, after any trials that it takes. `dealsBefore` were played in other cells. */
export async function confirmBlame(
  { batch, fault }: UnconfirmedFault,
  dealsBefore: number,
  open: OpenExecutor,
  signal: AbortSignal,
): Promise<Error> {
  const { match } = batch;
  const strategies = allStrategies(match);
  const plugins = pluginsOf(match);
  const isOwnDoing = fault.strategy !== undefined && fault.kind !== 'crash' && fault.kind !== 'timeout';
  const hasNoRival = plugins.every((index) => index === (fault.strategy ?? plugins[0]));
  if (isOwnDoing || hasNoRival || fault.kind === 'endless') return errorOfFault(match, fault);

  async function faultOf(trial: Batch): Promise<Fault | undefined> {
    const executor = await open();
    const result = await executor.play(trial, signal).finally(() => executor.close());
    return 'fault' in result ? result.fault : undefined;
  }

  /** The fault, if it comes again when its deal is the first on a worker. */
  async function sameDealAgain(): Promise<Fault | undefined> {
    // Of plugins that overfill the heap together, the last to load would be at fault every time.
    if (fault.strategy === undefined || (fault.kind === 'crash' && !fault.position)) return undefined;
    const { position } = fault;
    const firstDeal = position ? Math.floor(position.game / gamesPerDeal(seatsOf(match))) : batch.firstDeal;
    const again = await faultOf({ match, firstDeal, deals: isLoadFault(fault) ? 0 : position ? 1 : batch.deals });
    return again?.strategy === fault.strategy && again.kind === fault.kind ? fault : undefined;
  }

  /** The fault of the first plugin that brings a worker down by itself, in at least as many seats as it has held. */
  async function eachAlone(): Promise<Fault | undefined> {
    const dealsSoFar = dealsBefore + batch.firstDeal + batch.deals;
    for (const strategy of plugins) {
      const listed = match.strategies.length;
      const share = strategy >= listed ? listed : match.fields.length > 0 ? 1 : 2 / listed;
      const alone = { ...match, strategies: [strategies[strategy]], fields: [], playOn: true, gamesCsv: false };
      const found = await faultOf({ match: alone, firstDeal: 0, deals: Math.ceil(dealsSoFar * share) });
      // A throw or a bad card in a game that is not the run's is not held against it.
      if (!found || (found.position && found.kind !== 'crash' && found.kind !== 'timeout')) continue;
      return { ...found, strategy, position: undefined };
    }
    return undefined;
  }

  try {
    for (const trial of fault.kind === 'timeout' ? [sameDealAgain, eachAlone] : [eachAlone, sameDealAgain]) {
      const confirmed = await trial();
      if (confirmed) return new StrategyError(match, confirmed);
    }
    return new RunError(unownedFaultText(fault));
  } catch (error) {
    if (error !== signal.reason) throw error;
    return new RunError(`A worker ${faultPredicate(fault)}. The search for the strategy at fault was interrupted.`);
  }
}
