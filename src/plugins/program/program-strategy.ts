// A program as an ordinary strategy.

import { pastRoundJson } from '../../engine/view-json.js';
import { loadError } from '../../player/fault.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import type { Strategy } from '../../player/strategy.js';
import { shortPath } from '../../support/paths.js';
import type { LoadedProgram } from '../strategy-ref.js';
import { Program, type SeatInGame } from './program.js';

/** Starts the program, since only its answer to `hello` tells which hooks it has. Throws a FaultError. */
export function programStrategy(source: LoadedProgram, { programWait }: Heartbeat): Strategy {
  const first = new Program(source, programWait);
  const isSent = (type: string): true | undefined => !first.ignores.includes(type) || undefined;
  const strategy: Strategy<Record<never, never>, SeatInGame, Program> = {
    ...declarationIn(first, source),
    setup(params) {
      const program = first.isSetUp ? new Program(source, programWait) : first;
      program.setUp(params);
      return program;
    },
    memory: (start) => start,
    choose: (view, context) => context.shared.choose(view, context),
    rate: first.answers.includes('rate') ? (view, context) => context.shared.rate(view, context) : undefined,
    onRoundEnd:
      isSent('roundEnd') &&
      (({ seat, totals, ...round }, context) =>
        context.shared.tellSeat({ type: 'roundEnd', seat, totals, ...pastRoundJson(round) }, context)),
    onGameEnd: isSent('gameEnd') && ((game, context) => context.shared.tellSeat({ type: 'gameEnd', ...game }, context)),
    teardown: (program) => program.tearDown(),
  };
  return strategy as Strategy;
}

/** Not yet checked. Some languages write null for what is left out. */
function declarationIn({ hello }: Program, { path }: LoadedProgram): Pick<Strategy, 'name' | 'description' | 'params'> {
  const { name, description, params } = hello as Partial<Strategy>;
  if (typeof name !== 'string' || name.trim() === '') {
    throw loadError(shortPath(path), 'Its name must be text, as in {"name":"mine"} for the answer to hello.');
  }
  return { name, description: description ?? undefined, params: params ?? undefined };
}
