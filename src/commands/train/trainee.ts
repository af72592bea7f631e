// The plugin as which a network is measured before it has files of its own.

import { trainedPolicy } from '../../engine/weights-file.js';
import { byPolicy } from '../../player/forms.js';
import { defineStrategy } from '../../player/strategy.js';

export default defineStrategy({
  name: 'trainee',
  params: { weights: { default: '', description: 'The text of a weights file.' } },
  setup: ({ weights }) => trainedPolicy(JSON.parse(weights)),
  choose: byPolicy(({ shared }) => shared),
});
