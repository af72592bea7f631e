import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { duration, formatWhole, harmless } from '../support/text.js';
import type { Progress } from '../workers/session.js';

export type Output = Pick<NodeJS.WriteStream, 'write' | 'isTTY'> & { readonly fd: number };

const PLAIN_LINE_SECONDS = 5;
/** The rate of the first moments, before the code is compiled, foretells nothing. */
const SETTLING_SECONDS = 0.5;

/** Shows progress and notices on standard error: as a bar on a terminal, else as a plain line now and then. */
export class ProgressDisplay {
  #bar: SingleBar | undefined;
  #first: Progress | undefined;
  #nextLine = 0;

  constructor(private readonly stream: Output) {}

  update(progress: Progress): void {
    if (this.#first === undefined) {
      this.#first = progress;
      this.#nextLine = progress.seconds + PLAIN_LINE_SECONDS;
    }
    if (this.stream.isTTY) {
      this.#bar ??= startBar(progress);
      this.#bar.update(progress.games, { text: describe(progress, this.#first) });
    } else if (progress.seconds >= this.#nextLine) {
      // Ever further apart, so that a day's log stays short.
      this.#nextLine = progress.seconds + Math.max(PLAIN_LINE_SECONDS, (progress.seconds - this.#first.seconds) / 10);
      this.stream.write(`${describe(progress, this.#first)}\n`);
    }
  }

  notice(message: string): void {
    this.stop();
    this.stream.write(`${harmless(message)}\n`);
  }

  /** The next update starts afresh, as a run does after an exclusion. */
  stop(): void {
    this.#bar?.stop();
    this.#bar = undefined;
    this.#first = undefined;
  }
}

function startBar({ games, totalGames }: Progress): SingleBar {
  const { Presets, SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
  const options = { format: '{bar} {text}', barsize: 16, clearOnComplete: true, linewrap: true, gracefulExit: false };
  const bar = new SingleBar(options, Presets.shades_classic);
  bar.start(totalGames, games, { text: '' });
  return bar;
}

function describe({ games, totalGames, seconds }: Progress, first: Progress): string {
  const count = `${Math.floor((100 * games) / totalGames)}%, ${formatWhole(games)} of ${formatWhole(totalGames)} games`;
  const elapsed = seconds - first.seconds;
  if (elapsed < SETTLING_SECONDS || games === first.games) return count;
  const rate = (games - first.games) / elapsed;
  const rateText = rate < 10 ? rate.toPrecision(2) : formatWhole(Math.round(Number(rate.toPrecision(3))));
  return `${count}, ${rateText}/s, ${duration((totalGames - games) / rate)} left`;
}
