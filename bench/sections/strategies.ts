import { type Bench, type Figure, gamesPerCpuSecond, goBoom, interleave, printFigures } from '../measure.js';

export function strategies(bench: Bench): void {
  const figures = [2, 4].flatMap((players): Figure[] => {
    const rate = (lineup: string, games: number): number =>
      gamesPerCpuSecond(
        goBoom(bench, `tournament ${lineup} --variant reverse-scoring --players ${players}`, bench.scaled(games)),
      );
    const counter = interleave(bench, () => rate('card-counter', 5e5) / rate('greedy-shed', 4e6));
    // The champion's seat costs what its game does, less the seats of its opponents.
    const champion = interleave(bench, () => {
      const seatSeconds = 1 / rate('monte-carlo', 3200 / players) / players;
      return 1 / rate('champion --field monte-carlo', 160) / seatSeconds - (players - 1);
    });
    return [
      [`${players} players: games a second, all card-counter against all greedy-shed`, counter],
      [`${players} players: CPU time a seat, champion against monte-carlo`, champion, ['at most', 20]],
    ];
  });
  printFigures('What the built-ins cost: one worker, CPU time of the whole process, reverse-scoring', figures);
}
