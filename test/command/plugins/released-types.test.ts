import { mkdirSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

test('a program may call a strategy with the context of 0.1.0, and a strategy may count on record', async () => {
  const compilerOptions = { module: 'nodenext', types: [], strict: true, noEmit: true, skipLibCheck: true };
  const w = workspace({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'caller.ts': `import { type Context, defineStrategy, type Rng, type Strategy, type View } from 'go-boom';
      import { greedyShed } from 'go-boom/strategies';
      declare const view: View, rng: Rng;
      const mine = defineStrategy({
        name: 'mine',
        params: { weight: { default: 1 } },
        choose(view, { params, record }) { record('weight', params.weight); return view.legal[0]; },
      });
      mine.choose(view, { params: { weight: 2 }, rng, memory: undefined, shared: undefined });
      const context: Context = { params: {}, rng, memory: undefined, shared: undefined };
      for (const strategy of [mine, greedyShed] as Strategy[]) strategy.choose(view, context);`,
  });
  mkdirSync(w.path('node_modules'));
  symlinkSync(ROOT, w.path('node_modules/go-boom'), 'junction');
  const { status, stdout } = await w.launch(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`]).ended;
  expect([status, stdout]).toEqual([0, '']);
});
