import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since installing needs the registry and takes a minute or more.
export default defineConfig({
  test: { include: ['test/install/installed.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
