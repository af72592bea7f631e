// Holds the imports, of types too, to the layout in docs/contributing/architecture.md.

/** From the top down. A folder imports only from those after it. */
const LAYERS =
  'cli commands env judge experiment table remote store report results run options workers tally plugins player engine stats support'.split(
    ' ',
  );

const inFolders = (folders) => `^src/(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-circle', {}, { circular: true }),
    rule('found', {}, { couldNotResolve: true, pathNot: '^(#engine|go-boom)$' }),
    rule('in-a-layer', {}, { path: '^src/[^/]+/', pathNot: inFolders(LAYERS) }),
    ...LAYERS.slice(1).map((layer, above) =>
      rule(`${layer}-imports-downward`, { path: inFolders([layer]) }, { path: inFolders(LAYERS.slice(0, above + 1)) }),
    ),
    rule(
      'commands-stand-alone',
      { path: '^src/commands/([^/]+)/' },
      { path: '^src/commands/[^/]+/', pathNot: '^src/commands/$1/' },
    ),
    rule('only-the-engine-touches-webassembly', { pathNot: '^src/engine/' }, { path: '^src/engine/(module|assembly)' }),
    rule(
      'plugins-load-nothing-above-the-player',
      { path: '^src/index' },
      { path: inFolders(LAYERS.slice(0, LAYERS.indexOf('player'))) },
    ),
    rule('only-plugins-knows-the-built-ins', { path: '^src/', pathNot: '^src/plugins/' }, { path: '^strategies/' }),
    rule('built-ins-use-only-go-boom', { path: '^strategies/' }, { pathNot: '^strategies/|src/index|^go-boom$' }),
  ],
  options: {
    // TypeScript 7 has no interface for this. swc is not given JSX, so in those files Biome looks for circles.
    parser: 'swc',
    exclude: { path: '[.]tsx$' },
    doNotFollow: { path: 'node_modules|^dist/' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
      extensions: ['.ts', '.tsx', '.js'],
    },
  },
};
