import { expect, test } from 'vitest';
import { DECK } from '../../model/cards.js';
import { workspace } from '../../support/cli.js';

const folder = workspace({
  'broken.mjs': "export default { name: 'broken', choose() {\n  throw new Error('no idea');\n} };",
});
const advise = (...words: string[]) => folder.run(['advise', ...words]);

/** The flags of a heads-up ending in which every card is known, and the stock is empty. */
function ending(hand: string, other: string) {
  const played = DECK.filter((card) => !`${hand} ${other}`.split(' ').includes(card));
  return ['--hand', hand, '--others', String(other.split(' ').length), '--played', played.join()];
}

test.each([
  // The ace keeps the lead, and the 2C goes out. The other way the 9C takes the trick, and the KH is led.
  { hand: 'AH 2C', other: '9C KH', best: 'AH', cost: 9 + 1 },
  // The other must pass on the 3D. On the 5S it would play its last card.
  { hand: '3D 5S', other: '8S', best: '3D', cost: 8 + 3 },
])('with $hand against $other the answer is certain', async ({ hand, other, best, cost }) => {
  const advice = JSON.parse((await advise(...ending(hand, other), '--json')).stdout);
  const exactly = (name, value) => ({ [name]: value, [`${name}_low`]: value, [`${name}_high`]: value });
  const { chance_cost } = advice.cards[1];
  expect(chance_cost).toBeGreaterThan(0.02);
  expect(advice).toEqual({
    ...{ judge: 'champion', best, judge_card: best, solved: true, stock: 0 },
    cards: [
      { card: best, ...exactly('cost', 0), ...exactly('chance_cost', 0), round_win_rate: 1 },
      { card: hand.split(' ')[1], ...exactly('cost', cost), ...exactly('chance_cost', chance_cost), round_win_rate: 0 },
    ],
  });
});

test('the only forced win is found', async () => {
  const { cards } = JSON.parse((await advise(...ending('2H 4H JH AH 6S', '2C 10C 6H KH'), '--json')).stdout);
  expect(cards.slice(0, 2)).toMatchObject([
    { card: '6S', round_win_rate: 1 },
    { card: 'AH', round_win_rate: 0, cost: 12 + 6 },
  ]);
});

test("the terminal says what it read, the best card, and the judge's if that is another", async () => {
  const { stdout } = await advise(...ending('3D 5S', '8S'), '--judge', 'greedy-shed');
  expect(stdout).toContain('2 players, 0 cards in the stock; you lead.\n\nPlay 3D. greedy-shed would play 5S.');
  expect(stdout).toMatch(/5S +\d+\.\d +11\.0 +0%/);
});

test('the advised card is never beaten in its own table, and a guessed stock is said to be one', async () => {
  const position = ['--hand', '5H QD 5C AC', '--others', '3'];
  const { best, solved, stock, cards } = JSON.parse((await advise(...position, '--json')).stdout);
  expect([cards[0].card, solved, stock <= 38]).toEqual([best, false, true]);
  for (const card of cards.slice(1)) {
    expect(card.chance_cost).toBeGreaterThanOrEqual(0);
    expect(card.chance_cost_high).toBeGreaterThan(card.chance_cost_low);
  }
  expect((await advise(...position)).stdout).toContain(`${stock} cards in the stock (typical for such hands`);
  expect((await advise(...position, '--stock', '5')).stdout).toContain('5 cards in the stock, 40 played and not named');
});

test("an impossible position is bad input, and a judge's fault names its line", async () => {
  const position = ['--hand', 'kh,4♥', '--others', '3,5', '--trick'];
  const [twice, broken] = await Promise.all([
    advise(...position, 'KH'),
    advise(...position, 'QH', '--judge', './broken.mjs'),
  ]);
  expect(twice).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('has KH 2 times') });
  expect(broken.status).toBe(3);
  expect(broken.stderr).toMatch(/The judge broken is at fault: its choose threw Error: no idea\n.*broken\.mjs:2/);
});
