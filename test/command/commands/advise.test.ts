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
  expect(advice).toEqual({
    judge: 'champion',
    best,
    cards: [
      { card: best, cost: 0, cost_low: 0, cost_high: 0, round_win_rate: 1 },
      { card: hand.split(' ')[1], cost, cost_low: cost, cost_high: cost, round_win_rate: 0 },
    ],
  });
});

test("the terminal says what it read, and when another card did better than the judge's", async () => {
  const { stdout } = await advise(...ending('3D 5S', '8S'), '--judge', 'greedy-shed');
  expect(stdout).toContain('2 players, 0 cards in the stock; you lead.\n\ngreedy-shed plays 5S.');
  expect(stdout).toMatch(/3D +−11\.0+ +−11\.0+ to −11\.0+ +100%/);
  expect(stdout).toContain('3D did better than 5S');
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
