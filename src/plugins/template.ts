import { isPythonFile } from './folder.js';
import { NewStrategyFile } from './new-file.js';
import { pythonTemplate } from './program/python-template.js';

function template(name: string): string {
  return `import { type Card, defineStrategy, pointsOf, suitOf } from 'go-boom';

export default defineStrategy({
  name: '${name}',
  description: 'Sheds costly cards, from long suits first.',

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

export function writeTemplate(text: string, directory: string): NewStrategyFile {
  const isPython = isPythonFile(text);
  const file = new NewStrategyFile(text, directory, isPython ? '.py' : '.ts');
  file.write((isPython ? pythonTemplate : template)(file.name));
  return file;
}
