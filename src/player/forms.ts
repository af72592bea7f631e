// Ordinary `choose` functions that the engine recognises, and plays without calling JavaScript.

import type { Card } from '../engine/cards.js';
import { checkPolicy, type Policy } from '../engine/policy.js';
import { Priorities } from '../engine/priorities.js';
import type { Rng } from '../engine/random.js';
import type { Form } from '../engine/referee.js';
import type { Rules } from '../engine/rules.js';
import { View } from '../engine/view.js';
import type { Context, ParamSpecs, Params, ReadyStrategy } from './strategy.js';
import { hasHooks } from './strategy.js';

/** All that a form's answer may depend on. */
export interface Given<Specs extends ParamSpecs = ParamSpecs, Shared = unknown> {
  readonly rules: Rules;
  readonly params: Params<Specs>;
  /** What `setup` returned. */
  readonly shared: Shared;
}

type Choose<Specs extends ParamSpecs, Shared> = (view: View, context: Context<Specs, unknown, Shared>) => Card;

// biome-ignore lint/suspicious/noExplicitAny: TypeScript cannot carry the type that `setup` returns into a call beside it.
type Uninferred = any;

const NO_PARAMS = Object.freeze({});

/** Asks a plugin's function once for each rules and parameters. */
class Answers<Answer extends Form> {
  private readonly byParams = new WeakMap<object, Map<Rules, Given & { answer: Answer }>>();
  private last: (Given & { answer: Answer }) | undefined;

  constructor(
    /** The plugin's own, for `check` to look into. */
    readonly source: unknown,
    private readonly ask: (given: Given) => Answer,
  ) {}

  get(rules: Rules, params: Params = NO_PARAMS, shared?: unknown): Answer {
    const { last } = this;
    if (last?.rules === rules && last.params === params && last.shared === shared) return last.answer;
    const answer = this.known(rules, params, shared) ?? this.ask({ rules, params, shared });
    this.last = { rules, params, shared, answer };
    this.byRules(params).set(rules, this.last);
    return answer;
  }

  /** Runs none of the plugin's code. */
  known(rules: Rules, params: Params, shared: unknown): Answer | undefined {
    const found = this.byRules(params).get(rules);
    return found?.shared === shared ? found?.answer : undefined;
  }

  private byRules(params: Params): Map<Rules, Given & { answer: Answer }> {
    const key = Object.keys(params).length === 0 ? NO_PARAMS : params;
    const byRules = this.byParams.get(key) ?? new Map();
    this.byParams.set(key, byRules);
    return byRules;
  }
}

const answersOf = new WeakMap<object, Answers<Form>>();

/** Any legal card, each as likely as another. */
export function anyCard(view: View, { rng }: { readonly rng: Rng }): Card {
  return view.legalAt(rng.below(view.legalCount));
}

/** The legal card that is worth most; of equal ones, the first. `worth` is asked once for each card, rules and parameters. */
export function bestBy<Specs extends ParamSpecs, Shared = Uninferred>(
  worth: (card: Card, given: Given<Specs, Shared>) => number,
): Choose<Specs, Shared> {
  if (typeof worth !== 'function') throw new TypeError('bestBy takes a function from a card to its worth.');
  const answers = new Answers(worth, (given) => new Priorities((card) => worth(card, given as Given<Specs, Shared>)));
  const choose: Choose<Specs, Shared> = (view, context) => {
    return View.highestOf(view, answers.get(view.rules, context?.params, context?.shared));
  };
  answersOf.set(choose, answers);
  return choose;
}

/** `view.bestCard` of a policy, or of the one that a function gives for the rules and parameters. */
export function byPolicy<Specs extends ParamSpecs, Shared = Uninferred>(
  policy: Policy | ((given: Given<Specs, Shared>) => Policy),
): Choose<Specs, Shared> {
  const policyFor = typeof policy === 'function' ? policy : () => policy;
  if (policyFor !== policy) checkPolicy(policy);
  const answers = new Answers(policy, (given) => checkPolicy(policyFor(given as Given<Specs, Shared>)));
  const choose: Choose<Specs, Shared> = (view, context) =>
    view.bestCard(answers.get(view.rules, context?.params, context?.shared));
  answersOf.set(choose, answers);
  return choose;
}

/** For a strategy that has a form: what gives it. One that asks the plugin is known once `choose` has been called. */
export function formFinder(
  { strategy, params, shared }: ReadyStrategy,
  rules: Rules,
): (() => Form | undefined) | undefined {
  // A hook shares the seat's `rng` with `choose`, so the engine cannot play the seat.
  if (hasHooks(strategy)) return undefined;
  const answers = answersOf.get(strategy.choose);
  return strategy.choose === anyCard ? () => 'anyCard' : answers && (() => answers.known(rules, params, shared));
}

/** What the plugin itself wrote of a `choose`. */
export function ownPartOf(choose: object): unknown {
  return choose === anyCard ? undefined : (answersOf.get(choose)?.source ?? choose);
}
