// A strategy is asked only when it has a choice, so a pause would tell the user that it holds another legal card.
// Its turns are therefore shown at one pace, forced or not (predictive mitigation: Askarov, Zhang and Myers, 2010).

const LEAST_MILLISECONDS = 50;
/** Only a decision that is slower than the pace can be noticed. With this much room, few are. */
const HEADROOM = 2;

export class Pace {
  readonly #byLabel = new Map<string, number>();

  /** In milliseconds, for each turn of the strategy with this label. */
  of(label: string): number {
    return this.#byLabel.get(label) ?? LEAST_MILLISECONDS;
  }

  /** Takes in how long one of its decisions took. */
  allow(label: string, milliseconds: number): void {
    if (milliseconds > this.of(label)) this.#byLabel.set(label, HEADROOM * milliseconds);
  }
}
