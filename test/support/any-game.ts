// Seeded random combinations of all the options, for property tests.

import fc from 'fast-check';
import { parseCard } from '../../src/engine/cards.js';
import { Game } from '../../src/engine/game.js';
import { engine } from '../../src/engine/module.js';
import { Stream } from '../../src/engine/random.js';
import { recordOfRound } from '../../src/engine/records.js';
import { tableRulesOf } from '../../src/engine/rules.js';
import { View } from '../../src/engine/view.js';
import { partOf } from '../../src/player/variant.js';
import { rulesOfParts } from '../../src/player/variant-rules.js';
import { type ModelRules, rank, suit } from '../model/cards.js';
import { ModelGame, randomCard } from '../model/game.js';
import { cardsOf, randomOf, textOf } from './mirror.js';

export interface Setting {
  rules: ModelRules;
  players: number;
  seed: number;
}

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));

const anySetting: fc.Arbitrary<Setting> = fc
  .oneof(
    ...[1, 2].map((decks) =>
      fc.tuple(fc.constant(decks), between(2, decks === 1 ? 7 : 12), fc.constantFrom('player', 'stock')),
    ),
  )
  .chain(([decks, players, firstLead]) => {
    const turnsUp = firstLead === 'stock';
    const fullest = Math.floor((52 * decks - +turnsUp) / players);
    return fc.record({
      players: fc.constant(players),
      seed: between(0, 2 ** 30),
      rules: fc.record(
        {
          decks: fc.constant(decks),
          handSize: fc.oneof(between(2, 7), between(2, 7), between(1, fullest), fc.constantFrom(1, 7, fullest)),
          follow: fc.constantFrom('suit-first', 'suit-or-rank'),
          ace: fc.constantFrom('high', 'low'),
          maxDraws: fc.oneof(fc.constant('unlimited'), between(0, 4)),
          scoring: fc.constantFrom('penalty', 'collect'),
          cardPoints: fc.constantFrom('standard', 'five-ten', 'face'),
          acePoints: fc.oneof(fc.constant(null), between(1, 50)),
          draw: fc.constantFrom('until-playable', 'until-playable', 'one'),
          firstLead: fc.constant(firstLead),
          leader: fc.constantFrom('rotate', 'winner', turnsUp ? 'card' : 'rotate'),
          target: between(1, 100),
          rounds: fc.oneof(fc.constant(null), between(1, 3)),
          goal: fc.constantFrom('not-lose', 'win'),
        },
        { noNullPrototype: true },
      ),
    });
  });

/** Functions with random answers, each of which may be missing, and may be mostly undefined or never. */
function anyFunctions(random: () => number): ModelRules['own'] {
  const below = (limit: number) => Math.floor(random() * limit);
  const oneOf = <Item>(...items: Item[]) => items[below(items.length)];
  function tabled<Value>(answer: () => Value) {
    const [share, answers] = [oneOf(0.05, 0.3, 1), new Map<string, Value | undefined>()];
    const [ofCard, ofLead] = [oneOf(String, rank, suit), oneOf(String, rank, suit, () => '')];
    const ask = (card: string, lead = '') => {
      const key = `${ofCard(card)} ${ofLead(lead)}`;
      if (!answers.has(key)) answers.set(key, random() < share ? answer() : undefined);
      return answers.get(key);
    };
    return oneOf(ask, ask, undefined);
  }
  const playable = oneOf(0.05, 0.2, 0.5);
  return {
    points: tabled(() => 1 + below(oneOf(5, 20, 100))),
    follows: tabled(() => (random() < playable ? oneOf('first', 'second', 'always') : 'never')),
    strength: tabled(() => oneOf(0, below(4), below(256), 255)),
    total: oneOf(undefined, (total) => (total % 7 === 0 ? total / 7 : total % 11 === 0 ? total + 5 : undefined)),
  };
}

/** The engine's rules with these functions. The model finds them in a member that the engine does not see. */
export function withFunctions(options: ModelRules, own: ModelRules['own']): ModelRules {
  const variant = { name: 'own', options };
  for (const [name, ask] of Object.entries(own).filter(([, ask]) => ask)) {
    variant[name] = name === 'total' ? ask : (...given) => ask(...textOf(given.slice(0, -1)));
  }
  const rules = rulesOfParts([{ ...partOf(variant), params: {} }], [], 2);
  return Object.defineProperty({ ...rules }, 'own', { value: own });
}

/** Adds reshuffles, a bonus and a variant's functions, each to a third of the settings. */
function withExtras({ rules, players, seed }: Setting): Setting {
  const random = randomOf(seed + 2);
  const sometimes = (most: number) => (random() < 1 / 3 ? 1 + Math.floor(random() ** 2 * most) : 0);
  const mustEnd = rules.rounds === null && rules.scoring === 'penalty';
  const options = { ...rules, reshuffles: sometimes(20), boomBonus: sometimes(mustEnd ? 3 : 100) };
  return { players, seed, rules: sometimes(1) ? withFunctions(options, anyFunctions(random)) : options };
}

export function forAnySetting(numRuns: number, check: (setting: Setting) => void, extras = withExtras) {
  const property = fc.property(anySetting, (setting) => check(extras(setting)));
  fc.assert(property, { numRuns, seed: 52, endOnFailure: true });
}

/** For `forAnySetting`: every card goes by its suit and rank, and totals only grow. */
export const NO_EXTRAS = (setting: Setting) => ({
  ...setting,
  rules: { ...setting.rules, reshuffles: 0, boomBonus: 0 },
});

export const CARDS_KEY = [5, 6, 7, 8] as const;

/** The cards that the engine gives one round of a deal. */
export function layoutOf(rules: ModelRules, players: number, key, deal: number, index: number) {
  const round = new Game(tableRulesOf(rules, players)).start([], key, deal);
  engine.words[(round.at + engine.INDEX) >> 2] = index;
  round.deal(0);
  return recordOfRound(round);
}

/** The model's next round, on the cards that the engine gives the deal `seed`. */
export function dealAsEngine(model: ModelGame, seed: number) {
  const { hands, stock } = layoutOf(model.rules, model.players, CARDS_KEY, seed, model.rounds.length);
  const key = new Int32Array(4);
  new Stream().seed(CARDS_KEY, seed, model.rounds.length, 1).copyTo(key, 0);
  // Stored runs depend on this order.
  return model.deal(hands.map(textOf), textOf(stock), (cards, number) => {
    const [rng, order] = [new Stream().seed([...key], 0, number), []];
    for (const [count, card] of textOf(cardsOf(cards)).entries()) {
      const place = rng.below(count + 1);
      order[count] = order[place];
      order[place] = card;
    }
    return order;
  });
}

/** Plays one game at random in the engine and in the model, and stops before each card from a hand. */
export function* turnsOf({ rules, players, seed }: Setting) {
  const random = randomOf(seed);
  const model = new ModelGame(rules, players);
  const round = new Game(tableRulesOf(rules, players)).start(model.totals, CARDS_KEY, seed);
  const view = new View(round);
  round.deal();
  while (!model.over) {
    const position = dealAsEngine(model, seed);
    while (!position.over) {
      yield { view, model, position };
      const card = randomCard(position, random);
      position.play(card);
      round.play(parseCard(card));
      if (position.over) round.score();
      if (position.over && !round.isOver) round.deal();
    }
    model.score(position);
  }
}

/** About one turn in `gap`. The gaps vary, so whatever catches up lazily has to. */
export function* someTurnsOf(setting: Setting, gap: number) {
  const random = randomOf(setting.seed + 1);
  for (const turn of turnsOf(setting)) if (random() * gap < 1) yield turn;
}
