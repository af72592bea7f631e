// Makes results/study/ again from experiments/: npm run study, or npm run study -- NAME...
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

/** Only the charts that the findings show are kept, so that the published folder stays small. */
function chartsShownOf(name: string): string[] {
  const links = readFileSync('docs/explanation/findings.md', 'utf8').matchAll(
    /results\/study\/([\w-]+)\/([\w-]+\.svg)/g,
  );
  return [...links].filter(([, folder]) => folder === name).map(([, , chart]) => chart);
}

function publish(name: string): void {
  const run = mkdtempSync(join(tmpdir(), `go-boom-${name}-`));
  const command = ['dist/src/cli/main.js', 'run', `experiments/${name}.yaml`, '--out', run];
  const { status } = spawnSync(process.execPath, command, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);

  const tables = readdirSync(run).filter((file) => file.endsWith('.csv'));
  const charts = chartsShownOf(name).map((chart) => join('charts', chart));
  const published = join('results/study', name);
  rmSync(published, { recursive: true, force: true });
  mkdirSync(published, { recursive: true });
  for (const file of [...tables, ...charts]) copyFileSync(join(run, file), join(published, basename(file)));
  console.log(`Copied the tables and charts of ${name} to ${published}\n`);
}

const known = readdirSync('experiments')
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => basename(file, '.yaml'));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no experiment "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}
for (const name of asked.length > 0 ? asked : known) publish(name);
