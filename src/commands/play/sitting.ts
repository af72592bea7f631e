// The user's games at one table, one after another.
import { EventEmitter } from 'node:events';
import type { Fault } from '../../player/fault.js';
import { faultClause } from '../../plugins/fault-text.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { InputError } from '../../support/errors.js';
import { type LiveAction, type LiveState, USER_SEAT } from '../../table/data.js';
import { StrategyError } from '../../workers/strategy-error.js';
import type { WorkerPool } from '../../workers/worker-pool.js';
import { errorOfJudgedMatch } from '../judge/load.js';
import gameJob, { type GameNews } from './game-job.js';
import { LiveGame } from './live-game.js';

/** Emits `change` once there is a state and whenever it changes, and `error` when a game fails. */
export class Sitting extends EventEmitter {
  /** The one on the table, which stays there until the next is dealt. */
  private game: LiveGame | undefined;
  private latest: LiveGame | undefined;
  private step = 0;

  constructor(
    private readonly pool: WorkerPool,
    private readonly match: Match,
    private readonly judge: StrategyRef,
  ) {
    super();
  }

  state(): LiveState {
    return { ...(this.game as LiveGame).state(), step: this.step };
  }

  /** Throws an InputError if it is refused. */
  act(request: LiveAction & { step: number }): void {
    if (request.step !== this.step) throw new InputError('That move came twice or too late: the game has gone on.');
    if (request.action === 'new-game') this.deal();
    else this.game?.act(request);
    if (request.action !== 'hint') this.step++;
    this.emit('change');
  }

  deal(): void {
    const { strategies, players } = this.match;
    const lineup = Array.from({ length: players - 1 }, (_, place) => place % strategies.length);
    const labels = lineup.map((index) => strategies[index].label);
    this.latest?.stop();
    const game = new LiveGame((this.latest?.number ?? -1) + 1, labels.toSpliced(USER_SEAT, 0, 'You'));
    this.latest = game;
    this.play(game, lineup.toSpliced(USER_SEAT, 0, strategies.length))
      .catch((error) => this.fail(game, error, 'The game cannot go on.'))
      .then(() => this.show(game));
  }

  private async play(game: LiveGame, lineup: readonly number[]): Promise<void> {
    const { match, judge } = this;
    const outcome = await this.pool.run(gameJob, { match, judge, deal: game.number, lineup }, (news) => {
      const answer = game.hear(news as GameNews);
      this.show(game);
      return answer;
    });
    if ('fault' in outcome) {
      const error = errorOfJudgedMatch(match, judge, outcome.fault);
      const isJudges = outcome.fault.strategy === match.strategies.length;
      const culprit =
        error instanceof StrategyError ? error.label : isJudges ? `The judge ${judge.label}` : 'A strategy';
      this.fail(game, error, `${culprit} is at fault, so the game cannot go on: ${publicClause(outcome.fault)}.`);
    } else if (outcome.finished) game.finish(outcome.finished);
  }

  private fail(game: LiveGame, error: Error, summary: string): void {
    if (game === this.latest) (game.isDealt ? game : this.game)?.fail(`${summary} The terminal has the details.`);
    this.emit('error', error);
  }

  private show(game: LiveGame): void {
    if (game.isDealt && game === this.latest) this.game = game;
    if (this.game) this.emit('change');
  }
}

/** The full report names cards of the strategy's hand. */
function publicClause(fault: Fault): string {
  const namesCards = fault.kind === 'illegal' && fault.phase === 'choose';
  return faultClause(namesCards ? { ...fault, detail: 'something that is not a legal card' } : fault).replace(
    /\.$/,
    '',
  );
}
