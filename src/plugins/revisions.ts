// What stands in a fingerprint for the toolkit's own code, which may be edited freely as long as it plays the same.

interface EnginePart {
  /** A mere mention counts: a needless change of fingerprint costs a resume, but a missed one mixes two strategies' games. */
  readonly calls: RegExp;
  /** The built-ins whose play rests on it. */
  readonly builtIns: readonly string[];
  /** Raise it whenever those calls would give other results for the same position and `rng`. */
  readonly revision: string;
}

export const ENGINE_PARTS: readonly EnginePart[] = [
  {
    calls: /\b(?:sample|sampleSeries|scoreCards|features|rateCards|bestCard|byPolicy)\b/,
    builtIns: ['card-counter', 'champion', 'ismcts', 'monte-carlo'],
    revision: 'search 1',
  },
  { calls: /\bscoreCards\b/, builtIns: ['ismcts', 'monte-carlo'], revision: 'random playouts 2' },
];

const CARD_COUNTER = 'a32519edbe9d2a82bda017ef3f89c16badbcd6501f7b1e729b644a132d769808';

/** Stored runs know a built-in's first revision by the digests of the files that it then had. */
export const FIRST_REVISIONS: Readonly<Record<string, readonly string[] | undefined>> = {
  random: ['a441b15fe9a3cf56661190a0b93b9dec7d04127288cc87250967cf3b52894d11'],
  'greedy-shed': ['7eeeb73670a49354b72afc60496515a86652dfdfe01154294eafe577d01335f5'],
  'rules-of-thumb': ['fe3fa7103e382635861afddc82d2cc21819566c02c155da6960129dbe9458b3e'],
  'card-counter': [CARD_COUNTER],
  champion: [
    '48251e6e22a66e7636b1051e4967640665f48725ffdadf998c50a1cacb3beefa',
    CARD_COUNTER,
    '9edf24c14289ca2e211c9d72a57c4e45d89c443c0087a9a02419bbd286f52e7c',
    '9426e5c7f37b943015669d5a9d340366557e95d2fde3bd2ebe3546ebe7c4fd8c',
    '49a9b77ee9c83c700c2a42fe3e23f125361a018eb30adf8f2365028fdb504a0a',
  ],
};
