// A strategy is asked only when it has a choice, so a pause would tell the user that it holds another legal card.
// Its turns are therefore shown at one pace, forced or not.

const LEAST_MILLISECONDS = 50;
/** Only a decision that is slower than the pace can be noticed. With this much room, few are. */
const HEADROOM = 2;

export class Pace {
  readonly #byLabel = new Map<string, number>();
  /** By label: the slowest decision since the pace was last renewed. */
  readonly #slowest = new Map<string, number>();

  /** In milliseconds, for each turn of the strategy with this label. */
  of(label: string): number {
    return Math.max(LEAST_MILLISECONDS, this.#byLabel.get(label) ?? 0);
  }

  /** Takes in how long one of its decisions took. */
  allow(label: string, milliseconds: number): void {
    this.#slowest.set(label, Math.max(milliseconds, this.#slowest.get(label) ?? 0));
    if (milliseconds > this.of(label)) this.#byLabel.set(label, HEADROOM * milliseconds);
  }

  /** Forgets all before the last round, such as a slow start. Within a round, a change would itself show a decision. */
  renew(): void {
    for (const [label, milliseconds] of this.#slowest) this.#byLabel.set(label, HEADROOM * milliseconds);
    this.#slowest.clear();
  }
}
