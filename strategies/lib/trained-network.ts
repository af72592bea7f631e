import type { Feature, Network } from 'go-boom';

/** A network in rows: the linear term, then each hidden unit. A row has a weight for each feature, a bias and an output. */
export type Rows = readonly (readonly number[])[];

/** What `npm run train` writes. Its networks rate cards in points of margin. */
export interface Trained {
  readonly features: readonly Feature[];
  readonly lead: Rows;
  readonly follow: Rows;
}

export function networksOf({ features, lead, follow }: Trained): { lead: Network; follow: Network } {
  const unitOf = (row: readonly number[]): { weights: Network['weights'] & {}; bias: number; output: number } => ({
    weights: Object.fromEntries(features.map((name, index) => [name, row[index]])),
    bias: row[features.length],
    output: row[features.length + 1],
  });
  const networkOf = ([linear, ...hidden]: Rows): Network => ({
    weights: unitOf(linear).weights,
    hidden: hidden.map(unitOf),
  });
  return { lead: networkOf(lead), follow: networkOf(follow) };
}
