import { definePolicy, defineStrategy, type Feature, type ParamSpec } from 'go-boom';

// What each feature of a card is worth, roughly in points. docs/policies.md explains the features.
const WEIGHTS = {
  lead: {
    points: 1,
    pointsInDanger: 6.3,
    strength: -1.2,
    wins: -7.9,
    winsThenAttack: 5,
    winsThenOut: 20,
    winsInDanger: 17.6,
    higherUnseen: -2.7,
    stuck: 0.9,
    threatStuck: 0.9,
    threatStuckInDanger: 18.9,
    drawsForced: 1.3,
    suitLength: 3.6,
    lastOfSuit: -0.2,
    lastOfCommonSuit: -5.7,
    higherHeld: -0.8,
    controlLeft: -0.4,
    coverLost: -0.6,
    nextAttack: -4.6,
    suitUnseen: -3.8,
    sameRankHeld: -0.2,
  },
  follow: {
    points: 0.7,
    pointsInDanger: 9.1,
    strength: -3.6,
    tops: 0.2,
    wins: 0.2,
    winsThenAttack: 6.8,
    winsThenOut: 10.7,
    winsInDanger: 16.1,
    higherUnseen: 4.2,
    stuck: 0.5,
    threatStuck: 0.5,
    threatStuckInDanger: 1.9,
    drawsForced: -2.7,
    suitLength: 1.5,
    lastOfSuit: 0.8,
    lastOfCommonSuit: -1.6,
    higherHeld: -0.2,
    controlLeft: 1.7,
    coverLost: -1.9,
    nextAttack: -2.2,
    suitUnseen: 3.2,
    sameRankHeld: 0.2,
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
