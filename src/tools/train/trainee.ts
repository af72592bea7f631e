// The plugin as which a network is measured before it has files of its own.
import { byPolicy } from '../../player/forms.js';
import { defineStrategy } from '../../player/strategy.js';
import { trainedPolicy } from '../../player/weights-file.js';

export default defineStrategy({
  name: 'trainee',
  params: { weights: { default: '', description: 'The text of a weights file.' } },
  setup: ({ weights }) => trainedPolicy(JSON.parse(weights)),
  choose: byPolicy(({ shared }) => shared),
});
