import { definePolicy, defineStrategy, type Feature, type ParamSpec } from 'go-boom';

// What each feature of a card is worth, roughly in points. docs/policies.md explains the features.
const WEIGHTS = {
  lead: {
    points: 0.3,
    pointsInDanger: 6.1,
    strength: -1.4,
    wins: -4.9,
    winsThenAttack: 5.6,
    winsThenOut: 16,
    winsInDanger: 5.1,
    higherUnseen: -3,
    stuck: -0.2,
    threatStuck: 2.2,
    threatStuckInDanger: 4.8,
    drawsForced: 4.6,
    suitLength: 3.9,
    lastOfSuit: -0.2,
    lastOfCommonSuit: -2,
    higherHeld: -0.7,
    controlLeft: 0,
    coverLost: -1,
    nextAttack: -5.1,
    suitUnseen: -1.1,
    sameRankHeld: -0.3,
  },
  follow: {
    points: 2.6,
    pointsInDanger: 6.8,
    strength: -3,
    tops: 0.4,
    wins: -0.8,
    winsThenAttack: 4.5,
    winsThenOut: 9.8,
    winsInDanger: 10,
    higherUnseen: 1.9,
    stuck: 0,
    threatStuck: 0,
    threatStuckInDanger: -1.6,
    drawsForced: -1.1,
    suitLength: 1,
    lastOfSuit: 1.5,
    lastOfCommonSuit: 0.5,
    higherHeld: -0.3,
    controlLeft: 1.8,
    coverLost: -2.2,
    nextAttack: -1.5,
    suitUnseen: 0.2,
    sameRankHeld: 0.3,
  },
} satisfies Record<string, Partial<Record<Feature, number>>>;
const RANGE = 30;

type Side = keyof typeof WEIGHTS;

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
  description: 'Rates each card by a weighted sum of what it has seen, without search.',
  params: Object.fromEntries([...specsFor('lead'), ...specsFor('follow')]),
  setup(params) {
    const weightsFor = (side: Side): Record<string, number> =>
      Object.fromEntries(Object.keys(WEIGHTS[side]).map((feature) => [feature, params[parameterFor(side, feature)]]));
    return definePolicy({ lead: { weights: weightsFor('lead') }, follow: { weights: weightsFor('follow') } });
  },
  choose: (view, { shared }) => view.bestCard(shared),
});
