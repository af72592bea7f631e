// The user's games at one table, one after another.

import { EventEmitter } from 'node:events';
import { REVIEW } from '../../judge/judge.js';
import replayJob from '../../judge/replay-job.js';
import type { Fault } from '../../player/fault.js';
import { faultClause } from '../../plugins/fault-text.js';
import type { Match } from '../../run/batch.js';
import { InputError } from '../../support/errors.js';
import { type LiveAction, type LiveState, USER_SEAT } from '../../table/data.js';
import { shownLuck } from '../../table/shown.js';
import type { Session } from '../../workers/session.js';
import { StrategyError } from '../../workers/strategy-error.js';
import { LiveGame } from './live-game.js';
import { Pace } from './pace.js';
import stepJob, { type Step, type StepRequest } from './step-job.js';

/** Emits `dealt` once there is a state, and `error` when a game fails. */
export class Sitting extends EventEmitter {
  /** The one on the table, which stays there until the next is dealt. */
  private game: LiveGame | undefined;
  private latest: LiveGame | undefined;
  private earlier: LiveGame | undefined;
  private readonly pace = new Pace();
  private step = 0;
  /** The next game may have to wait until the last is judged. */
  private isDealing = false;

  constructor(
    private readonly session: Session,
    private readonly match: Match,
  ) {
    super();
  }

  state(): LiveState {
    const dealing = this.isDealing && ({ awaited: 'strategy' } as const);
    return { ...(this.game as LiveGame).state(), ...dealing, step: this.step, earlier: this.earlier?.state().game };
  }

  /** Throws an InputError if it is refused. */
  act(request: LiveAction & { step: number }): void {
    if (request.step !== this.step) throw new InputError('That move came twice or too late: the game has gone on.');
    if (this.isDealing) return;
    if (request.action === 'new-game') this.deal();
    else this.game?.act(request);
    if (request.action === 'new-game' || request.action === 'next-round') this.pace.renew();
    if (request.action !== 'hint') this.step++;
  }

  deal(): void {
    const { match } = this;
    const { strategies, players } = match;
    const lineup = Array.from({ length: players - 1 }, (_, place) => place % strategies.length);
    const labels = lineup.map((index) => strategies[index].label);
    this.latest?.stop();
    const game = new LiveGame(
      (this.latest?.number ?? -1) + 1,
      labels.toSpliced(USER_SEAT, 0, 'You'),
      match.rules,
      this.pace,
    );
    [this.latest, this.isDealing] = [game, true];
    this.play(game, lineup.toSpliced(USER_SEAT, 0, strategies.length))
      .catch((error) => this.session.signal.aborted || this.fail(game, error))
      .then(() => this.show(game));
  }

  private async play(game: LiveGame, lineup: readonly number[]): Promise<void> {
    const { match, session } = this;
    let turn = USER_SEAT;
    for (let move: StepRequest['move'] = 'start'; !game.isStopped; ) {
      const started = performance.now();
      const step: Step = await session.run(stepJob, { match, deal: game.number, lineup, move }, match);
      if (move === 'ask' && turn !== USER_SEAT) this.pace.allow(game.labels[turn], performance.now() - started);
      turn = step.turn;
      if (game.isStopped) return;
      game.hear(step);
      this.show(game);
      if (step.ending) return this.judgeAllSeats(game, step);
      // The judge is asked while the user thinks, so that the review is not waited for.
      move = step.judgement ? await game.usersMove() : 'ask';
    }
  }

  private async judgeAllSeats(game: LiveGame, { rounds, ending }: Step): Promise<void> {
    const { match, session } = this;
    const { number, labels: strategies } = game;
    const totals = rounds[rounds.length - 1].totals;
    const record = { variant: match.variant, game: number, deal: number, strategies, totals, rounds, ending };
    const study = { costing: { ...REVIEW, isOfPlayed: true } };
    const luck = (await session.run(replayJob, { match, game: record, study }, match)).record?.luck;
    game.luck = luck && shownLuck(luck);
  }

  private fail(game: LiveGame, error: Error): void {
    const summary =
      error instanceof StrategyError
        ? `${error.label} is at fault, so the game cannot go on: ${publicClause(error.fault)}.`
        : 'The game cannot go on.';
    if (game === this.latest) {
      (game.isDealt ? game : this.game)?.fail(`${summary} The terminal has the details.`);
      this.isDealing = false;
    }
    this.emit('error', error);
  }

  private show(game: LiveGame): void {
    if (!game.isDealt || game !== this.latest || game === this.game) return;
    if (this.game?.state().game.ending) this.earlier = this.game;
    [this.game, this.isDealing] = [game, false];
    this.emit('dealt');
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
