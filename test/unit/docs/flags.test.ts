import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { flagsPage } from '../../../scripts/flags-page.js';
import { GROUPS } from '../../../src/commands/command.js';
import { fromRoot } from '../../support/tree.js';

test('the page of flags is in step with the commands', async () => {
  const names = readdirSync(fromRoot('src/commands')).filter((name) => !name.endsWith('.ts'));
  const commands = await Promise.all(
    names.map(async (name) => [name, (await import(`../../../src/commands/${name}/command.ts`)).default]),
  );
  const placeOf = ([name, { group }]) => (name === 'tournament' ? -1 : GROUPS.indexOf(group));
  await expect(flagsPage(commands.sort((a, b) => placeOf(a) - placeOf(b)))).toMatchFileSnapshot(
    fromRoot('docs/reference/flags.md'),
  );
});
