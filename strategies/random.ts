import { anyCard, defineStrategy } from 'go-boom';

// A fixed baseline: published results depend on its play, so it never changes.
export default defineStrategy({
  name: 'random',
  revision: 1,
  description: 'Plays any legal card, each as likely as another.',
  choose: anyCard,
});
