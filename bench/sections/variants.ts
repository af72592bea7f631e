import { type Bench, type Figure, goBoom, interleave, printFigures } from '../measure.js';

const VARIANTS = ['eights', 'trumps', 'family', 'standard:reshuffles=20'];
const LOADS = [
  ['random --players 4', 1.5e6],
  ['random --players 7', 1e6],
  ['card-counter --players 4', 2e5],
] as const;

/** By moves, since the variants' games differ in length. */
export function variants(bench: Bench): void {
  const figures = LOADS.flatMap(([table, games]) => {
    const rateUnder = (variant: string): number => {
      const { moves, cpu } = goBoom(bench, `tournament ${table} --variant ${variant}`, bench.scaled(games));
      return moves / cpu;
    };
    const rounds = interleave(bench, () => ['./bench/plugins/off-lanes.mjs', ...VARIANTS].map(rateUnder));
    return VARIANTS.map(
      (variant, index): Figure => [
        `${variant}: ${table}`,
        rounds.map((rates) => rates[index + 1] / rates[0]),
        ['at least', 0.8],
      ],
    );
  });
  printFigures('Moves a second of CPU time, against the standard rules played one game at a time', figures);
}
