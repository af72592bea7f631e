import { byPolicy, definePolicy, defineStrategy, type Feature, type ParamSpec, type Policy } from 'go-boom';

// What each feature of a card is worth, as `go-boom tune` fitted it: docs/reference/strategies.md has the command.
const WEIGHTS = {
  lead: {
    points: 2.92,
    pointsInDanger: 18.05,
    strength: -4.099,
    wins: -5.91,
    winsThenAttack: 8.39,
    winsThenOut: 22.16,
    winsInDanger: 13.57,
    higherUnseen: -4.752,
    stuck: 5.236,
    threatStuck: 7.71,
    threatStuckInDanger: 10.28,
    drawsForced: 14.93,
    suitLength: 8.48,
    lastOfSuit: -2.466,
    lastOfCommonSuit: -2.269,
    higherHeld: -1.333,
    controlLeft: 0.215,
    coverLost: -2.659,
    nextAttack: -6.13,
    suitUnseen: -3.271,
    sameRankHeld: -0.489,
  },
  follow: {
    points: 2.941,
    pointsInDanger: 15.9,
    strength: -2.872,
    tops: 0.669,
    wins: -1.166,
    winsThenAttack: 4.15,
    winsThenOut: 10.14,
    winsInDanger: 20,
    higherUnseen: 5.192,
    stuck: 1.376,
    threatStuck: -5.39,
    threatStuckInDanger: -5.543,
    drawsForced: -1.578,
    suitLength: 3.049,
    lastOfSuit: 2.396,
    lastOfCommonSuit: -10.012,
    higherHeld: -0.185,
    controlLeft: 3.937,
    coverLost: -8.83,
    nextAttack: -0.729,
    suitUnseen: -3.148,
    sameRankHeld: 0.814,
  },
} satisfies Record<string, Partial<Record<Feature, number>>>;
const RANGE = 30;

type Side = keyof typeof WEIGHTS;

/** How it plays with its defaults. */
export const cardCounterPolicy: Policy = definePolicy({
  lead: { weights: WEIGHTS.lead },
  follow: { weights: WEIGHTS.follow },
});

/** Such as leadPoints, or followLastOfSuit. */
const parameterFor = (side: Side, feature: string): string => side + feature[0].toUpperCase() + feature.slice(1);

function specsFor(side: Side): [string, ParamSpec & { default: number }][] {
  return Object.entries(WEIGHTS[side]).map(([feature, weight]) => [
    parameterFor(side, feature),
    { default: weight, min: -RANGE, max: RANGE },
  ]);
}

export default defineStrategy({
  name: 'card-counter',
  revision: 1,
  description: 'Rates each card by a weighted sum of what it has seen, without search.',
  params: Object.fromEntries([...specsFor('lead'), ...specsFor('follow')]),
  setup(params) {
    const weightsFor = (side: Side): Record<string, number> =>
      Object.fromEntries(Object.keys(WEIGHTS[side]).map((feature) => [feature, params[parameterFor(side, feature)]]));
    return definePolicy({ lead: { weights: weightsFor('lead') }, follow: { weights: weightsFor('follow') } });
  },
  choose: byPolicy(({ shared }) => shared),
  rate: (view, { shared }) => view.rateCards(shared),
});
