import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    // Without these, a test of the source would load a second copy of the package from dist/.
    alias: [
      { find: /^go-boom$/, replacement: source('src/index.ts') },
      { find: /^go-boom\/strategies$/, replacement: source('strategies/lib/index.ts') },
    ],
  },
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
