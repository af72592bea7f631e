// A judge is any strategy. It names its card, and fresh worlds then say what the other cards give up against that.

import type { Game } from '../engine/game.js';
import { keysOf, type Rng, Stream } from '../engine/random.js';
import { type Rules, tableRulesOf } from '../engine/rules.js';
import { View } from '../engine/view.js';
import { type Decision, decisionsOf, type GameRecord, type Judgement } from '../player/game-record.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { type Player, Seat } from '../player/seat.js';
import { SeatedGame } from '../player/seated-game.js';
import { distinct } from '../support/lists.js';
import { inSeries, measureCards, type Sampling } from './measure.js';

/** How a decision's cards are measured. */
export interface Costing extends Sampling {
  /** Each gets other worlds, and none gets those that the judge saw. */
  readonly purpose: string;
  /** Only the card that was played, beside the judge's. Default: every legal one. */
  readonly isOfPlayed?: boolean;
}

/** For a game that a person will read: a card's cost is then known to within a percentage point or two. */
export const REVIEW: Costing = { purpose: 'all cards', ...inSeries(256) };

/** What is wanted of a game's decisions: of those that its record lists, or else of all. */
export interface Study {
  /** Only those of the strategy with this label. */
  readonly label?: string;
  readonly costing?: Costing;
  readonly showsViews?: boolean;
}

/** The card of the judge in `seat`, and each legal card's cost against it. Throws a FaultError. */
export function judgeDecision(seat: Seat, game: Game, rng: Rng, sampling: Sampling, heartbeat: Heartbeat): Judgement {
  const best = seat.choose(game);
  return measureCards(new View(game), game.legal(), best, rng, sampling, heartbeat);
}

/**
 * A judge sits beside each seat for the whole game, with a memory and an rng for each. The seed and the game's number
 * fix all chance, so every command is told the same cards by it. Throws a FaultError.
 */
export function studyDecisions(
  record: GameRecord,
  { seed, rules }: { seed: string; rules: Rules },
  { label, costing, showsViews }: Study,
  judge: Player | undefined,
  heartbeat: Heartbeat,
): Decision[] {
  const { game: number, strategies, rounds, decisions: listed } = record;
  const game = new SeatedGame(tableRulesOf(rules, strategies.length));
  const view = new View(game);
  const isStudied = (seat: number): boolean => strategies[seat] === (label ?? strategies[seat]);
  const [judgeKey, worldsKey] = [
    keysOf(`judge ${seed}`).strategies,
    keysOf(`worlds ${costing?.purpose} ${seed}`).cards,
  ];
  game.seats = strategies.map((_, seat) =>
    judge && !listed && isStudied(seat)
      ? new Seat(judge, { game: number, seat, rules, rng: new Stream().seed(judgeKey, number, seat) })
      : undefined,
  );
  const placeOf = ({ round, event }: Decision): string => `${round} ${event}`;
  const earlier = listed && new Map(listed.map((decision) => [placeOf(decision), decision]));
  const decisions: Decision[] = [];
  for (const found of decisionsOf(rounds, game)) {
    const decision = earlier ? earlier.get(placeOf(found)) : found;
    if (!decision || !isStudied(decision.seat)) continue;
    const { round, event, seat, played, known } = decision;
    let { judgement } = decision;
    const best = judgement?.best ?? game.seats[seat]?.choose(game);
    if (costing && best !== undefined) {
      const cards = costing.isOfPlayed ? distinct([best, played]) : known.legal;
      // The judge's own card costs nothing, whatever the worlds.
      const sampling = cards.length === 1 ? { series: 1, samples: 1 } : costing;
      const rng = new Stream().seed(worldsKey, number, round, event);
      judgement = measureCards(view, cards, best, rng, sampling, heartbeat);
    }
    decisions.push({ ...decision, judgement, view: showsViews ? JSON.stringify(view) : undefined });
  }
  return decisions;
}
