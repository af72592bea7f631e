import { defineVariant, rankOf } from 'go-boom';

export default defineVariant({
  name: 'eights',
  description: 'An eight may always be played, and counts 50.',
  params: { wild: { default: 8, min: 2, max: 14, integer: true, description: 'The wild rank. The ace is 14.' } },
  points: (card, { params }) => (rankOf(card) === params.wild ? 50 : undefined),
  follows: (card, _lead, { params }) => (rankOf(card) === params.wild ? 'always' : undefined),
});
