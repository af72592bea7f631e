import { join } from 'node:path';
import { type Bench, gamesPerCpuSecond, goBoom, interleave, type Played, printFigures, run } from '../measure.js';

const cardsPerCpuSecond = ({ cards, cpu }: Played): number => cards / cpu;

export function native(bench: Bench): void {
  const program = join(bench.scratch, 'native');
  run(['cc', '-O3', '-march=native', 'bench/native.c', '-o', program]);
  function baseline(games: number, samples: number): { games: number; cpu: number; winRate: number } {
    const { cpu, stdout } = run([program, '4', String(games), String(samples)]);
    return { games, cpu, winRate: JSON.parse(stdout).winRate };
  }

  const [fast, slow] = [bench.scaled(3e6), bench.scaled(6000)];
  const rounds = interleave(bench, () => ({
    nativeRandom: baseline(fast, 0),
    random: goBoom(bench, 'tournament random --players 4', fast),
    arrays: goBoom(bench, 'tournament ./bench/array-reader.mjs --players 4', fast),
    crowd: goBoom(bench, 'tournament random --variant double-deck --players 12', bench.scaled(1e6)),
    nativeSearch: baseline(slow, 64),
    search: goBoom(bench, 'tournament monte-carlo --field random --players 4', slow),
  }));
  type Program = keyof (typeof rounds)[0];
  const rates = (name: Program): number[] => rounds.map((round) => gamesPerCpuSecond(round[name]));
  const ratios = (name: Program, base: Program): number[] => rates(name).map((rate, at) => rate / rates(base)[at]);
  const crowdRatios = rounds.map(({ crowd, random }) => cardsPerCpuSecond(crowd) / cardsPerCpuSecond(random));
  // native.c plays for the lowest total, so strength is compared under the variant that does.
  const strength = goBoom(bench, 'tournament monte-carlo --field random --variant reverse-scoring', slow);

  printFigures('Against native.c: one worker, CPU time of the whole process, four players', [
    ['four random, against native.c', ratios('random', 'nativeRandom'), ['at least', 0.4, 0.6]],
    ['monte-carlo among three random, against native.c', ratios('search', 'nativeSearch'), ['at least', 0.6, 1]],
    ['a plugin that reads arrays, against four random', ratios('arrays', 'random'), ['at least', 0.6, 0.8]],
    ['cards a second, two decks and 12 players against one and four', crowdRatios, ['at least', 0.7, 1]],
    ['games a second: four random', rates('random')],
    ['games a second: four random in native.c', rates('nativeRandom')],
    ['games a second: monte-carlo', rates('search')],
    ['games a second: the search of native.c', rates('nativeSearch')],
    [`share of ${slow} games won: monte-carlo, reverse-scoring`, [strength.winRate], ['at least', 0.47]],
    [`share of ${slow} games won: the search of native.c`, [rounds[0].nativeSearch.winRate]],
  ]);
}
