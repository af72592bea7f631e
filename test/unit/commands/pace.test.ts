import { expect, test } from 'vitest';
import { Pace } from '../../../src/commands/play/pace.js';

test('a slow decision sets the pace of that strategy alone, until a whole round has been quicker', () => {
  const pace = new Pace();
  const paces = [[2000, 100], [100], [], [1]].map((round) => {
    for (const milliseconds of round) pace.allow('slow', milliseconds);
    const during = pace.of('slow');
    pace.renew();
    return during;
  });
  expect([...paces, pace.of('slow'), pace.of('other')]).toEqual([4000, 4000, 200, 200, 50, 50]);
});
