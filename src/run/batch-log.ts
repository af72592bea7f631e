// Gathers what plugins print in a batch, so that it reaches their files in the order of the games.
import type { Heartbeat } from '../player/heartbeat.js';
import type { OutputFilter } from '../workers/plugin-output.js';

/** Of one strategy in one game. Without a limit, a loop that prints would fill the memory before its time was up. */
const MAX_CHARACTERS = 1_000_000;

export class BatchLog {
  /** By strategy, then by the start of its lines. */
  readonly #texts: Map<string, string>[];

  /** `cell` goes before each game's number. */
  constructor(
    readonly heartbeat: Heartbeat,
    strategies: number,
    readonly cell: string,
    readonly keepsSetup: boolean,
  ) {
    this.#texts = Array.from({ length: strategies }, () => new Map());
  }

  /** What a timer prints between calls is nobody's that can be told, so it goes through. */
  readonly filter: OutputFilter = (text) => {
    const { strategy, position } = this.heartbeat.call();
    if (strategy === undefined) return text;
    if (!position && !this.keepsSetup) return '';
    const start = position ? `${this.cell}game ${position.game}: ` : 'setup: ';
    const before = this.#texts[strategy].get(start) ?? '';
    if (before.length <= MAX_CHARACTERS) this.#texts[strategy].set(start, before + text);
    return '';
  };

  /** By strategy: whole lines. */
  lines(): string[] {
    return this.#texts.map((texts) =>
      [...texts]
        .flatMap(([start, text]) => {
          const lines =
            text === ''
              ? []
              : text
                  .slice(0, MAX_CHARACTERS)
                  .replace(/\r?\n$/, '')
                  .split(/\r?\n/);
          const cut = text.length > MAX_CHARACTERS ? ['(The rest is left out.)'] : [];
          return [...lines, ...cut].map((line) => `${start}${line}\n`);
        })
        .join(''),
    );
  }
}
