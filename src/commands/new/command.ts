import { basename } from 'node:path';
import { toggle } from '../../options/option.js';
import { VARIANTS } from '../../plugins/folder.js';
import { isPythonFile } from '../../plugins/strategy-ref.js';
import { newPluginFile } from '../../store/plugin-file.js';
import { writeFiles } from '../../store/write.js';
import { defineCommand } from '../command.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: 'Write a strategy or a variant to start from',
  operands: 'NAME',
  options: {
    variant: toggle('Write rules, as variants/NAME.ts. Default: a strategy, as strategies/NAME.ts or NAME.py.'),
  },
  examples: [
    ['go-boom new my-bot', 'Start a strategy of your own'],
    ['go-boom new my_bot.py', 'Start one in Python'],
    ['go-boom new our-rules --variant', 'Start a variant of your own'],
  ],
  async run({ operands: [text], options }) {
    if (options.variant) {
      const { name, path } = newPluginFile(text, '.ts', VARIANTS);
      writeFiles(new Map([[path, variantTemplate(name)]]), { replaces: false });
      const next = `  go-boom compare card-counter --variant standard --variant ${name}\n  go-boom play --variant ${name}\n`;
      return { text: () => `Wrote variants/${name}.ts. Edit it, then try it:\n${next}` };
    }
    const isPython = isPythonFile(text);
    const { name, path } = newPluginFile(text, isPython ? '.py' : '.ts');
    writeFiles(new Map([[path, (isPython ? pythonTemplate : moduleTemplate)(name)]]), { replaces: false });
    const next = `  go-boom check ${name}\n  go-boom duel ${name} greedy-shed\n`;
    return { text: () => `Wrote strategies/${basename(path)}. Edit it, then try it:\n${next}` };
  },
});

function variantTemplate(name: string): string {
  return `import { defineVariant, rankOf } from 'go-boom';

export default defineVariant({
  name: '${name}',
  description: 'A wild rank may always be played, and counts 20. Large tables get five cards.',
  // Set a parameter after the name, as in ${name}:wild=2, or try several with --sweep wild=2,8,11
  params: {
    wild: { default: 8, min: 2, max: 14, integer: true, description: 'The wild rank. The ace is 14.' },
  },
  // Any of the options that "go-boom list" shows.
  options: ({ players }) => ({ handSize: players > 5 ? 5 : 7 }),

  // Where a function gives undefined, the options decide. There are also strength(card, lead) and total(total).
  points: (card, { params }) => (rankOf(card) === params.wild ? 20 : undefined),
  // 'first', 'second' (legal only with no first card in the hand), 'always' or 'never'.
  follows: (card, _lead, { params }) => (rankOf(card) === params.wild ? 'always' : undefined),
});
`;
}

export function moduleTemplate(name: string): string {
  return `import { type Card, defineStrategy, pointsOf, suitOf } from 'go-boom';

export default defineStrategy({
  name: '${name}',
  description: 'Sheds the most points, from long suits first.',

  // Set a parameter after the name: ${name}:suitWeight=2
  params: {
    suitWeight: { default: 1, min: 0, max: 10, description: 'What each card held in the suit adds, in points.' },
  },

  // Called when two or more cards are legal; return one of view.legal.
  // The view also has trick, history, handSizes, totals and sample(rng).
  // For chance use the context's rng, never Math.random, so that a seed repeats its games.
  choose(view, { params }) {
    const { hand, legal, rules } = view;
    const suitLength = (card: Card) => hand.filter((held) => suitOf(held) === suitOf(card)).length;
    // Cards left in the hand count against you when someone else goes out.
    const urgency = (card: Card) => pointsOf(card, rules) + params.suitWeight * suitLength(card);
    return legal.reduce((best, card) => (urgency(card) > urgency(best) ? card : best));
  },
});
`;
}

export function pythonTemplate(name: string): string {
  return `"""Sheds the most points, from long suits first."""

from go_boom import Card, Context, View, points_of, suit_of

# Set a parameter after the name: ${name}:suit_weight=2
params = {
    "suit_weight": {"default": 1.0, "min": 0, "max": 10, "description": "What each card held in the suit adds."},
}


# Called when two or more cards are legal; return one of view.legal. Cards are text, such as "10C".
# The view also has trick, history, hand_sizes and totals.
# For chance use context.rng, never the random module, so that a seed repeats its games.
def choose(view: View, context: Context) -> Card:
    suits = [suit_of(card) for card in view.hand]

    def urgency(card: Card) -> float:
        # Cards left in the hand count against you when someone else goes out.
        return points_of(card, view.rules) + context.params.suit_weight * suits.count(suit_of(card))

    return max(view.legal, key=urgency)
`;
}
