// Seeded random combinations of all the options, for property tests.

import fc from 'fast-check';
import { parseCard } from '../../src/engine/cards.js';
import { Game } from '../../src/engine/game.js';
import { engine } from '../../src/engine/module.js';
import { recordOfRound } from '../../src/engine/records.js';
import { tableRulesOf } from '../../src/engine/rules.js';
import { View } from '../../src/engine/view.js';
import type { ModelRules } from '../model/cards.js';
import { ModelGame, randomCard } from '../model/game.js';
import { randomOf, textOf } from './mirror.js';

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

export function forAnySetting(numRuns: number, check: (setting: Setting) => void) {
  fc.assert(fc.property(anySetting, check), { numRuns, seed: 52, endOnFailure: true });
}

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
  return model.deal(hands.map(textOf), textOf(stock));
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
