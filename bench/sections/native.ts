import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, gamesPerCpuSecond, goBoom, interleave, type Played, printFigures, run } from '../measure.js';

const cardsPerCpuSecond = ({ cards, cpu }: Played): number => cards / cpu;

/** How native.c may be built. `-DPDEP` needs BMI2, and is very slow on some processors that have it. */
const BUILDS = ['-O2', '-O3', '-O2 -DPDEP', '-O3 -DPDEP'];
const TUNING = process.arch === 'x64' ? '-march=native' : '-mcpu=native';

interface Baseline {
  readonly games: number;
  readonly cpu: number;
  readonly winRate: number;
}

function play(program: string, games: number, samples: number): Baseline {
  const { cpu, stdout } = run([program, '4', String(games), String(samples)]);
  return { games, cpu, winRate: JSON.parse(stdout).winRate };
}

/** The build with the best of several short runs, which is the one least disturbed. */
function fastestBuild(bench: Bench, games: number, samples: number): { flags: string; program: string } {
  const builds = BUILDS.map((flags, index) => ({
    flags,
    program: join(bench.scratch, `native-${index}`),
    best: 0,
  })).filter(
    ({ flags, program }) =>
      spawnSync('cc', [...flags.split(' '), TUNING, 'bench/native.c', '-o', program]).status === 0,
  );
  if (builds.length === 0) throw new Error('Cannot compile bench/native.c. The section native needs cc.');
  for (let round = 0; round < 20; round++) {
    for (const build of builds) {
      const { stdout } = run([build.program, '4', String(games), String(samples)]);
      build.best = Math.max(build.best, JSON.parse(stdout).gamesPerSecond);
    }
  }
  return builds.reduce((fastest, build) => (build.best > fastest.best ? build : fastest));
}

export function native(bench: Bench): void {
  const [forRandom, forSearch] = [fastestBuild(bench, 30_000, 0), fastestBuild(bench, 50, 64)];
  const [fast, slow] = [bench.scaled(1e7), bench.scaled(20_000)];
  const rounds = interleave(bench, () => ({
    random: goBoom(bench, 'tournament random --players 4', fast),
    nativeRandom: play(forRandom.program, fast, 0),
    plugin: goBoom(bench, 'tournament ./bench/plugins/own-random.mjs --players 4', bench.scaled(5e6)),
    crowd: goBoom(bench, 'tournament random --variant double-deck --players 12', bench.scaled(3e6)),
    nativeSearch: play(forSearch.program, slow, 64),
    search: goBoom(bench, 'tournament monte-carlo --field random --players 4', slow),
  }));
  type Program = keyof (typeof rounds)[0];
  const rates = (name: Program): number[] => rounds.map((round) => gamesPerCpuSecond(round[name]));
  const ratios = (name: Program, base: Program): number[] => rates(name).map((rate, at) => rate / rates(base)[at]);
  const crowdRatios = rounds.map(({ crowd, random }) => cardsPerCpuSecond(crowd) / cardsPerCpuSecond(random));
  // native.c plays for the lowest total, so strength is compared under the variant that does.
  const strength = goBoom(bench, 'tournament monte-carlo --field random --variant reverse-scoring', slow);

  printFigures('Against native.c: one worker, CPU time of the whole process, four players', [
    [`four random, against ${forRandom.flags}`, ratios('random', 'nativeRandom'), ['at least', 0.75]],
    ['four of a plugin that picks at random, against the same', ratios('plugin', 'nativeRandom'), ['at least', 0.25]],
    [`monte-carlo among three random, against ${forSearch.flags}`, ratios('search', 'nativeSearch'), ['at least', 1]],
    ['cards a second, two decks and 12 players against one and four', crowdRatios, ['at least', 0.7]],
    ['games a second: four random', rates('random')],
    ['games a second: four random in native.c', rates('nativeRandom')],
    ['games a second: monte-carlo', rates('search')],
    ['games a second: the search of native.c', rates('nativeSearch')],
    [`share of ${slow} games won: monte-carlo, reverse-scoring`, [strength.winRate], ['at least', 0.47]],
    [`share of ${slow} games won: the search of native.c`, [rounds[0].nativeSearch.winRate]],
  ]);
}
