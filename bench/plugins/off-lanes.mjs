// As good as the standard rules, but the lanes cannot serve points that differ by suit.
export default { name: 'off-lanes', points: (card) => (card === 2 ? 3 : undefined) };
