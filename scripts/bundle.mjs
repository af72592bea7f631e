// Joins the source into a few files, since Node spends about a millisecond on each that it loads. It is one graph, so
// each module lies in one file and a process has one copy of it. Unlike esbuild, rolldown leaves constants constant,
// which the hot code needs.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build } from 'rolldown';

/** What is started or imported by its path, which it keeps in dist/. */
const ENTRIES = [
  'src/cli/main',
  'src/cli/command-line',
  'src/cli/arguments',
  'src/experiment/index',
  'src/index',
  'src/workers/process',
  'src/workers/thread',
  'src/commands/train/trainee',
  'strategies/lib/index',
];
const JOB = /-job\.ts$/;
/** The files that are found by their names, and the folder of dist/ in which each kind is gathered. */
const GATHERED = { jobs: /([\w-]+-job)\.ts$/, tasks: /(\w+)-task\.ts$/, commands: /^commands.(\w+).command\.ts$/ };
/** Left to Node: packages that start files of their own, and large ones that a plain run never loads. */
const UNBUNDLED = /^(?:piscina|esbuild|get-tsconfig|bullmq|ioredis|canvas|yaml|open)$/;

/** Each file has these modules and all that they import, less what an earlier one has. */
const FILES = {
  supervisor: /src.(?:workers.(?:job|watchdog|thread-ending)|plugins.fault-text|support.(?:machine|stopping))\.ts/,
  player: /src.index\.ts/,
  // `check` looks through the variables of a strategy's file, which must therefore have none of the engine's.
  'built-ins': /strategies.lib.index\.ts/,
  games: /src.(?:run.tally|run.moves|workers.describe)-job\.ts/,
  commands: /src.cli.command-line\.ts/,
  run: /src.experiment.execute\.ts/,
};

/** A job is found by the name of its source file, whichever file its code ends up in. */
const jobNames = {
  name: 'job-names',
  transform: (code, path) => (JOB.test(path) ? code.replace('import.meta.url', JSON.stringify(basename(path))) : null),
};

export async function bundle() {
  const gathered = Object.entries(GATHERED).flatMap(([folder, pattern]) =>
    readdirSync('src', { recursive: true })
      .filter((path) => pattern.test(path))
      .map((path) => [`${folder}/${pattern.exec(path)[1]}`, resolve('src', path)]),
  );
  const groups = Object.entries(FILES).map(([name, test], index, all) => ({
    name,
    test,
    priority: all.length - index,
  }));
  const { output } = await build({
    input: Object.fromEntries([
      ...ENTRIES.map((name) => [name, `${name}.ts`]),
      // Installed copies of the Python package look for it there.
      ['src/tools/env/main', 'src/env/main.ts'],
      ...gathered,
    ]),
    platform: 'node',
    external: UNBUNDLED,
    resolve: { alias: { 'go-boom': resolve('src/index.ts') } },
    plugins: [jobNames],
    preserveEntrySignatures: 'allow-extension',
    output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', comments: false, codeSplitting: { groups } },
  });
  writeLicences(output.flatMap(({ moduleIds = [] }) => moduleIds));
}

function writeLicences(paths) {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules.(?:@[^\\/]+.)?[^\\/]+/.exec(path) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const { name, version } = JSON.parse(read('package.json'));
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    // seedrandom has it at the end of its README. For a package that has neither, the build fails.
    const text = file ? read(file) : /^LICENSE.*/ms.exec(read('README.md'))[0];
    return `${name} ${version}\n\n${text.trim()}\n`;
  });
  writeFileSync('dist/THIRD-PARTY-LICENCES.txt', texts.join(`\n${'-'.repeat(80)}\n\n`));
}
