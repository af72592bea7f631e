import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Every Node process would read these certificates as it starts, and no test needs them.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  resolve: {
    // Without these, a test of the source would load a second copy of the package from dist/.
    alias: [
      { find: /^go-boom$/, replacement: source('src/index.ts') },
      { find: /^go-boom\/strategies$/, replacement: source('strategies/lib/index.ts') },
    ],
  },
  test: {
    globalSetup: 'test/support/build.ts',
    include: ['test/**/*.test.ts'],
    // The built command is run as it is.
    server: { deps: { external: [/\/dist\/(?:src|chunks)\//] } },
    // `npm test` leaves these to `npm run test:slow`.
    tags: [
      { name: 'statistical', description: 'Plays many games, to hold a rate or the coverage of an interval.' },
      { name: 'browser', description: 'Opens pages in Chromium and Firefox.' },
    ],
    // On two cores vitest would run one file at a time, though several mostly wait for a timeout or a server.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
