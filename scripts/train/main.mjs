// Trains a policy by self-play, on the public interface alone: npm run train -- heads-up | table | linear
// At each decision the policy plays out every legal card in a few sampled worlds, and learns to predict the results.
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { definePolicy, newGame } from 'go-boom';
import { cardCounter } from 'go-boom/strategies';
import { pointWorth } from '../../dist/strategies/lib/point-worth.js';
import { networksOf } from '../../dist/strategies/lib/trained-network.js';
import { Learner } from './learner.mjs';

const RECIPES = {
  'heads-up': { tables: [2], units: 32, decisions: 2_400_000, stepSize: 0.01 },
  table: { tables: [4, 3, 4, 5, 4, 7, 4, 3, 6, 10], units: 32, decisions: 1_800_000, stepSize: 0.01 },
  linear: { tables: [2, 4, 2, 3, 4, 2, 7], units: 0, decisions: 300_000, stepSize: 0.03 },
};
const SAMPLES = 6;
/** How often a random card is played, so that the policy also meets positions that it would not make. */
const EXPLORATION = 0.1;
const DECISIONS_PER_POLICY = 5000;

function train(name, { tables, units, decisions, stepSize }) {
  const seed = `train ${name}`;
  const start = newGame({ seed });
  const features = Object.keys(start.view().features[0]);
  const [lead, follow] = [0, 1].map(() => new Learner(features.length, units, start.rng));
  const trained = () => ({ features, lead: lead.rows(), follow: follow.rows() });
  let policy;
  for (let deal = 0, done = 0; done < decisions; deal++) {
    const players = tables[deal % tables.length];
    const game = newGame({ variant: `reverse-scoring:decks=${players > 7 ? 2 : 1}`, players, seed, deal });
    const { rng } = game;
    const view = game.view();
    const worth = pointWorth(view);
    // Only first rounds: the features say nothing of the totals, which are left to the search.
    while (view.round === 0) {
      if (view.legalCount > 1) {
        if (done++ % DECISIONS_PER_POLICY === 0) policy = definePolicy(networksOf(trained()));
        const values = view.scoreCards(rng, { samples: SAMPLES, policy }).map((score) => score / worth);
        const fading = Math.min(1, Math.max(0, 1.5 * (1 - done / decisions)) + 0.01);
        (view.ledCard === undefined ? lead : follow).learn(view.features.map(Object.values), values, stepSize * fading);
        if (done % 100_000 === 0) console.error(`${done} of ${decisions} decisions`);
      }
      game.play(rng.float() < EXPLORATION ? view.legalAt(rng.below(view.legalCount)) : view.bestCard(policy));
    }
  }
  return trained();
}

function writeWeights(name, trained) {
  const path = `strategies/lib/${name}-weights.ts`;
  const head = `// Written by: npm run train -- ${name}\nimport type { Trained } from './trained-network.js';\n`;
  writeFileSync(path, `${head}\nexport default ${JSON.stringify(trained)} satisfies Trained as Trained;\n`);
  execSync(`npx biome format --write ${path}`);
  console.log(`Wrote ${path}. Run npm run build to play with it.`);
}

/** Starting values for `go-boom tune`. */
function printParameters(trained) {
  const settings = ['lead', 'follow'].flatMap((side) =>
    trained.features.map((feature, index) => [
      side + feature[0].toUpperCase() + feature.slice(1),
      trained[side][0][index],
    ]),
  );
  const known = settings.filter(([name]) => name in cardCounter.params);
  console.log(`card-counter:${known.map(([name, weight]) => `${name}=${weight.toFixed(1)}`).join(',')}`);
}

const name = process.argv[2];
if (!Object.hasOwn(RECIPES, name)) {
  console.error(`Say what to train: npm run train -- ${Object.keys(RECIPES).join(' | ')}`);
  process.exit(2);
}
const trained = train(name, RECIPES[name]);
if (name === 'linear') printParameters(trained);
else writeWeights(name, trained);
