import type { ReloadedMatch } from '../../experiment/reload.js';
import type { Costing } from '../../judge/judge.js';
import replayJob, { type Replayed } from '../../judge/replay-job.js';
import type { Decision, GameRecord } from '../../player/game-record.js';
import { labelsOf } from '../../plugins/participants.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import type { Task, TaskResult } from '../../store/task.js';
import { groupBy } from '../../support/lists.js';
import { MOST_GAMES, tableDocument } from '../../table/document.js';
import { settingOf, shownGame } from '../../table/shown.js';
import type { Session } from '../../workers/session.js';
import { type Analysis, analysisOf, CostTally, type MistakeRow, TABLE_FILES, tableFilesOf } from './analysis.js';
import { analysisDocument, CHART_FILES, faultsSentence, mistakeFragment, WORST_FILE } from './document.js';
import { FIRST_COSTING, type Mistake, WorstDecisions } from './worst.js';

export interface AnalysisRequest extends ReloadedMatch {
  /** With its judge. */
  readonly match: Match & { readonly judge: StrategyRef };
  /** Its index in the match. */
  readonly strategy: number;
  /** The numbers of the games, by deal. */
  readonly deals: readonly (readonly number[])[];
  readonly mistakes: number;
  readonly out: string;
  /** The command that shows a mistake. */
  commandFor(row: MistakeRow): string;
}

/** Judges one strategy's decisions. It keeps nothing until it is done. */
export class Analyzer implements Task<Analysis> {
  readonly names = [...TABLE_FILES, WORST_FILE];
  readonly leftovers = CHART_FILES;
  readonly hasReport = true;
  readonly #tally: CostTally;
  readonly #label: string;
  #mistakes: Mistake[] = [];
  /** The labels of those who played in the games that were judged. */
  readonly #seated = new Set<string>();

  constructor(
    readonly request: AnalysisRequest,
    readonly session: Session,
  ) {
    this.#tally = new CostTally(request.match.rules);
    this.#label = labelsOf(request.match)[request.strategy];
  }

  /** Takes the games' results in their order, so that neither a figure nor the fault reported depends on the workers. */
  async work(): Promise<void> {
    const { session } = this;
    const { match, strategy, deals, mistakes } = this.request;
    const replay = (game: number | GameRecord, costing: Costing): Promise<Replayed> =>
      session.run(replayJob, { match, game, study: { label: this.#label, costing } }, match);
    const games = deals.flat();
    const worst = new WorstDecisions(mistakes);
    const replayed = session.inOrder(games, (game) => replay(game, FIRST_COSTING));
    for (const deal of deals) {
      const records: GameRecord[] = [];
      while (records.length < deal.length) {
        session.progress(this.#tally.games + records.length, games.length);
        const { record, playedOn = [] } = (await replayed.next()).value as Replayed;
        records.push(record as GameRecord);
        for (const label of record?.strategies ?? []) this.#seated.add(label);
        this.#tally.faults += playedOn[strategy];
      }
      this.#tally.addDeal(records, this.#label);
      worst.considerDeal(records);
    }
    this.#mistakes = await worst.confirm(
      async ({ game, decision }, costing) =>
        (await replay({ ...game, decisions: [decision] }, costing)).record?.decisions?.[0] as Decision,
    );
  }

  result(): TaskResult<Analysis> {
    const { match, out, commandFor, warningsFor } = this.request;
    const warnings = warningsFor([...this.#seated]);
    for (const text of warnings) this.session.notify(text);
    const { variant, players, seed, judge } = match;
    const analysis = analysisOf(
      { variant, players, strategy: this.#label, judge: judge.label, seed, out, warnings },
      this.#tally,
      this.#mistakes,
    );
    if (analysis.faults > 0) this.session.notify(faultsSentence(analysis));
    const files = new Map(tableFilesOf(analysis));
    // Only these decisions have a verdict on the table.
    const games = [...groupBy(this.#mistakes.slice(0, MOST_GAMES), ({ game }) => game.game).values()].map((own) =>
      shownGame({
        ...own[0].game,
        ...(warnings.length > 0 && { warnings }),
        decisions: own.map(({ decision }) => decision),
      }),
    );
    const worst = analysis.mistakes.slice(0, MOST_GAMES).map(mistakeFragment);
    const data = { setting: settingOf(match, judge.label), games, worst, opensAt: worst[0], subject: this.#label };
    const title = 'Go Boom analysis: the worst decisions';
    if (games.length > 0) files.set(WORST_FILE, tableDocument(title, data));
    return { json: analysis, document: analysisDocument(analysis, match.rules, commandFor), files };
  }
}
