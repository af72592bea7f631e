import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { type Bench, type Figure, gamesPerCpuSecond, goBoom, interleave, printFigures, run } from '../measure.js';

const BOARDGAME_IO = 'bench/boardgame-io';

function play(script: string, games: number): { games: number; rounds: number; tricks: number; cpu: number } {
  const { cpu, stdout } = run([process.execPath, script, String(games)]);
  return { ...JSON.parse(stdout), cpu };
}

export function alternatives(bench: Bench): void {
  if (!existsSync(join(BOARDGAME_IO, 'node_modules'))) run(['npm', 'ci', '--ignore-scripts', '--prefix', BOARDGAME_IO]);
  const model = join(bench.scratch, 'plain-model.cjs');
  buildSync({ entryPoints: ['bench/plain-model.ts'], bundle: true, platform: 'node', outfile: model });

  const rounds = interleave(bench, () => ({
    ours: goBoom(bench, 'tournament random --players 4', bench.scaled(5e6)),
    'the plain model': play(model, bench.scaled(10_000)),
    'boardgame.io': play(join(BOARDGAME_IO, 'play.cjs'), bench.scaled(80)),
  }));
  const { tricksMean, tricksSd } = rounds[0].ours;
  const figures = (['the plain model', 'boardgame.io'] as const).flatMap((name): Figure[] => {
    const rates = rounds.map((round) => gamesPerCpuSecond(round[name]));
    const sum = (key: 'rounds' | 'tricks'): number => rounds.reduce((total, round) => total + round[name][key], 0);
    const mean = sum('tricks') / sum('rounds');
    const errors = Math.abs(mean - tricksMean) / (tricksSd / Math.sqrt(sum('rounds')));
    return [
      [`go-boom against ${name}`, rates.map((rate, at) => gamesPerCpuSecond(rounds[at].ours) / rate)],
      [`${name}: games a second`, rates],
      [`${name}: tricks a round`, [mean]],
      [`${name}: standard errors from go-boom's ${tricksMean.toFixed(2)}`, [errors], ['at most', 4]],
    ];
  });
  printFigures('Against other ways to write it: four random players, CPU time of the whole process', figures);
}
