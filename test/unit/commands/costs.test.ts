// @module-tag statistical

import { expect, test } from 'vitest';
import { analysisOf, CostTally } from '../../../src/commands/analyze/analysis.js';
import { costliestSituations } from '../../../src/commands/analyze/document.js';
import { FIRST_COSTING, WorstDecisions } from '../../../src/commands/analyze/worst.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import replayJob from '../../../src/judge/replay-job.js';
import { costOfPlayed } from '../../../src/player/game-record.js';
import { runUnsupervised } from '../../../src/workers/unsupervised.js';
import { matchOf } from '../../support/matches.js';

/** Heads-up against card-counter. */
async function analyzed(text, judgeText, deals, variant = 'standard') {
  const match = await matchOf([`subject=${text}`, 'card-counter'], variant, 2);
  const [judge] = (await matchOf([judgeText], 'standard', 2)).strategies;
  const tally = new CostTally(match.rules);
  const study = { label: 'subject', costing: FIRST_COSTING };
  const judged = async (game) => (await runUnsupervised(replayJob, { match: { ...match, judge }, game, study })).record;
  for (let deal = 0; deal < deals; deal++)
    tally.addDeal([await judged(2 * deal), await judged(2 * deal + 1)], 'subject');
  return analysisOf({}, tally, []);
}

test('the built-ins cost the more, the lower they stand in a tournament', async () => {
  const costs = [];
  // As docs/explanation/findings.md ranks them, the weakest first.
  for (const name of ['random', 'greedy-shed', 'rules-of-thumb', 'card-counter']) {
    costs.push((await analyzed(name, 'champion:samples=0', 50)).cost_per_round);
  }
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(costs[0]).toBeGreaterThan(3 * Math.abs(costs[3]));
});

test('costs follow the goal: in a single round greedy-shed gives up fewer points than random, but more games', async () => {
  const [greedy, random] = [
    await analyzed('greedy-shed', 'card-counter', 900, 'single-round'),
    await analyzed('random', 'card-counter', 900, 'single-round'),
  ];
  expect(greedy.cost_per_round).toBeLessThan(random.cost_per_round);
  expect(greedy.chance_cost_per_game).toBeGreaterThan(random.chance_cost_per_game);
});

test('a strategy that judges itself costs nothing, even one that often disagrees with itself', async () => {
  const analysis = await analyzed('monte-carlo:samples=4', 'monte-carlo:samples=4', 60);
  expect(analysis.agreement).toBeLessThan(0.7);
  expect(analysis.cost_per_decision_low).toBeLessThan(0);
  expect(analysis.cost_per_decision_high).toBeGreaterThan(0);
  expect(analysis.cost_per_decision_high).toBeLessThan(0.7);
  expect(costliestSituations(analysis)).toEqual([]);
});

test('where all costs are noise, those that are listed owe nothing to the luck that picked them', async () => {
  const rng = new Stream().seed(keysOf('noise').cards, 0);
  const noise = (stream) => ({ best: 3, cards: [{ card: 2, chanceCost: stream.float() - 0.5 }] });
  const worst = new WorstDecisions(200);
  for (let game = 0; game < 100; game++) {
    const decisions = Array.from({ length: 50 }, (_, event) => {
      return { round: 0, trick: event, event, played: 2, judgement: noise(rng) };
    });
    worst.considerDeal([{ game, decisions }]);
  }
  const listed = await worst.confirm(async ({ game: { game }, decision }, { purpose }) => ({
    ...decision,
    firstCost: decision.firstCost ?? costOfPlayed(decision).chanceCost,
    judgement: noise(new Stream().seed(keysOf(purpose).cards, game, decision.event)),
  }));
  const meanOf = (pick) => listed.reduce((sum, { decision }) => sum + pick(decision), 0) / listed.length;
  expect(listed).toHaveLength(200);
  expect(meanOf(({ firstCost }) => firstCost)).toBeGreaterThan(0.3);
  expect(Math.abs(meanOf((decision) => costOfPlayed(decision).chanceCost))).toBeLessThan(0.06);
});
