import { defineVariant } from 'go-boom';

export default defineVariant({
  name: 'family',
  description: 'Reshuffles, five cards for five or more players, 10 off for going out, and exactly 100 falls to 50.',
  options: ({ players }) => ({ handSize: players > 4 ? 5 : 7, reshuffles: 20, boomBonus: 10 }),
  total: (total) => (total === 100 ? 50 : undefined),
});
