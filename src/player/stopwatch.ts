export interface Timing {
  decisions: number;
  seconds: number;
}

const LONGEST_STRIDE = 512;
/** Beside a decision longer than this, reading the clock costs nothing. */
const QUICK_MILLISECONDS = 0.003;

/** Estimates a strategy's time. The clock takes longer to read than `random` takes to choose, so it is read seldom. */
export class Stopwatch {
  /** Decisions until the next one that is timed. */
  countdown = 1;
  private stride = 1;
  private startedAt = 0;
  private decisions = 0;
  private milliseconds = 0;

  start(): void {
    this.startedAt = performance.now();
  }

  stop(): void {
    const elapsed = performance.now() - this.startedAt;
    this.decisions += this.stride;
    this.milliseconds += elapsed * this.stride;
    this.countdown = this.stride = elapsed < QUICK_MILLISECONDS ? Math.min(this.stride * 2, LONGEST_STRIDE) : 1;
  }

  /** What was measured since the last call. */
  take(): Timing {
    const timing = { decisions: this.decisions, seconds: this.milliseconds / 1000 };
    this.decisions = this.milliseconds = 0;
    return timing;
  }
}
