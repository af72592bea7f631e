// How well a world explains the cards that the other seats chose, if they play roughly as a policy does.
import { NO_CARD } from '../constants';
import { Card, CardSet, indexIn, sizeOf, withoutLowest } from './cards';
import { roughExpOf } from './outlook';
import { play } from './play';
import { Policy, ratings } from './policy';
import { copyRound, indexStock, ROUND_BYTES, Round } from './round';
import { dealNextWorld, rewriteDeck, stream } from './sampler';

/** The share of choices that are taken to be made at random, so that one odd card rules out no world. */
const SLIP: f32 = 0.05;
/** From how many worlds a likely one is picked. */
const CANDIDATES = 4;

const past = changetype<Round>(memory.data(ROUND_BYTES, 64));
const picked = changetype<Round>(memory.data(ROUND_BYTES, 64));

/** Plays a world's log again from its deal. */
@unmanaged
class Replay {
  world: Round;
  viewer: i32;
  policy: Policy;
  temperature: f32;
  likelihood: f64;

  choose(round: Round, seat: i32, best: i32, legal: CardSet, _isLead: bool): Card {
    if (round.turnCount === this.world.turnCount) return NO_CARD;
    const card = <Card>this.world.log[round.turnCount].card;
    if (seat !== this.viewer && withoutLowest(legal)) {
      round.show(seat, best);
      this.likelihood *= this.chanceOf(round, legal, card);
    }
    return card;
  }

  /** By a softmax of the ratings. */
  private chanceOf(round: Round, legal: CardSet, card: Card): f32 {
    const highest = ratings[indexIn(legal, this.policy.bestCard(round, legal))];
    const count = sizeOf(legal);
    let sum: f32 = 0;
    for (let index = 0; index < count; index++) sum += this.oddsOf(ratings[index] - highest);
    return ((1 - SLIP) * this.oddsOf(ratings[indexIn(legal, card)] - highest)) / sum + SLIP / <f32>count;
  }

  private oddsOf(gap: f32): f32 {
    return roughExpOf(gap / this.temperature);
  }
}

const replay = changetype<Replay>(memory.data(offsetof<Replay>(), 16));

/** Says how the others are taken to play, for the functions below. */
export function modelOthers(policy: Policy, temperature: f32): void {
  replay.policy = policy;
  replay.temperature = temperature;
}

/** The chance of all the cards that seats other than `viewer` chose. The world's whole deck must be its own. */
export function likelihoodOf(world: Round, viewer: i32): f64 {
  copyRound(past, world);
  past.prefixes.build(past.deck, 0);
  past.givenStocks = world.reshuffles;
  past.begin(world.leader);
  replay.world = world;
  replay.viewer = viewer;
  replay.likelihood = 1;
  inline.always(play(past, replay, true, true));
  return replay.likelihood;
}

/** As `dealNextWorld`, but picks one of the next few worlds, each with a chance in proportion to its likelihood. */
export function dealLikelyWorld(world: Round, round: Round): void {
  let sum: f64 = 0;
  for (let index = 0; index < CANDIDATES; index++) {
    dealNextWorld(world);
    rewriteDeck(world, round);
    const likelihood = likelihoodOf(world, round.turn);
    sum += likelihood;
    if ((<f64>stream.below(256) + 0.5) * sum <= 256 * likelihood) copyRound(picked, world);
  }
  copyRound(world, picked);
  indexStock(world);
}
