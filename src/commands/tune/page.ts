// A tuning's report.

import { intervalChart } from '../../report/charts/cell-charts.js';
import type { Chart } from '../../report/charts/frame.js';
import { linePlot, type ValueAxis } from '../../report/charts/plots.js';
import { boundedValueOf, FIGURE_TITLES } from '../../report/digits.js';
import { framed } from '../../report/html/frame.js';
import { folded, gallery, type Html, html, named, table } from '../../report/markup.js';
import { sum } from '../../stats/sums.js';
import { groupBy } from '../../support/lists.js';
import { shellWord } from '../../support/shell.js';
import { counted } from '../../support/text.js';
import { figureOf, isRate } from '../../tally/figures.js';
import { boundWarnings, gainWords, verdictWords } from './findings.js';
import { keepsStart, type Tuning } from './tuning.js';

/** One generation alone is mostly noise. */
const MAX_PROGRESS_POINTS = 16;
const MAX_PARAMETERS_UNFOLDED = 6;
const MAX_PARAMETER_CHARTS = 60;

export function tuningPage(tuning: Tuning): Html {
  const { name, field, variant, players, games, seed, start, tuned, strategy, faults } = tuning;
  const names = Object.keys(start);
  const paths = gallery(names.slice(0, MAX_PARAMETER_CHARTS).map((key) => parameterChart(tuning, key)));
  const values = table(
    ['Parameter', 'Start', 'Tuned'],
    names.map((key) => [named(key), start[key], tuned[key]]),
  );
  return framed({
    kind: 'tuning',
    finding: findingOf(tuning),
    facts: html`${named(name)} against ${named(field)}, ${named(variant)}, ${players} players, ${counted(games, 'game')}, seed <code>${seed}</code>.`,
    notices: [
      ...boundWarnings(tuning),
      ...(faults > 0 ? [`Warning: play went on after ${counted(faults, 'fault')}, with a random legal card.`] : []),
    ],
    sections: [
      { title: 'Progress', body: gallery([progressChart(tuning), ...comparisonCharts(tuning)]) },
      {
        title: 'Parameters',
        body: names.length > MAX_PARAMETERS_UNFOLDED ? [values, folded('How they moved', paths)] : [values, paths],
      },
      {
        title: 'Go on with it',
        body: html`<p>The ${keepsStart(tuning) ? 'starting' : 'tuned'} values, for any command:</p>
<pre>${shellWord(strategy)}</pre>
<p>To keep them as a strategy with a name, run <code>go-boom resume FOLDER --save NAME</code> on this folder. What was measured holds for this field, variant and table size.</p>`,
      },
    ],
  });
}

function findingOf(tuning: Tuning): Html {
  const { name, comparison, history, generations } = tuning;
  if (!comparison) {
    return html`Partial results. The tuning of ${named(name)} was stopped after ${history.length} of ${counted(generations, 'generation')}, and its values are untested.`;
  }
  return html`On fresh deals, the gain from tuning ${named(name)} was ${gainWords(tuning, comparison)}. ${verdictWords(comparison)[0]}`;
}

function progressChart({ history, metric }: Tuning): Chart {
  const figure = figureOf(metric);
  const size = Math.ceil(history.length / MAX_PROGRESS_POINTS);
  // From the back, so that only the first point may rest on fewer generations.
  const points = [
    ...groupBy(history, ({ generation }) => Math.floor((history.length - generation) / size)).values(),
  ].map((block) => ({
    x: block[block.length - 1].generation,
    value: sum(block.map(({ centre }) => Number(centre))) / block.length,
    low: null,
    high: null,
  }));
  const axis: ValueAxis = { percent: isRate(figure) ? '%' : undefined };
  return {
    name: 'progress',
    title: `${FIGURE_TITLES[figure]} during the search`,
    subtitle: `Of the search's centre${size > 1 ? `; each point is the mean of ${size} generations` : ''}. It is noisy, and no test.`,
    plot: linePlot([{ points }], 'Generation', axis),
  };
}

function comparisonCharts({ comparison, metric }: Tuning): Chart[] {
  if (!comparison) return [];
  const figure = figureOf(metric);
  const rows = (['start', 'tuned'] as const).map((label) => ({ label, estimate: boundedValueOf(comparison, label) }));
  const note = `${counted(comparison.games, 'game')} each. The two may overlap where the gain, paired by deal, is clear.`;
  return [intervalChart({ name: 'comparison', title: `${FIGURE_TITLES[figure]} on fresh deals`, note }, figure, rows)];
}

function parameterChart({ history, start, onBound }: Tuning, name: string): Chart {
  const path = [{ generation: 0, values: start }, ...history];
  const points = path.map(({ generation, values }) => ({ x: generation, value: values[name], low: null, high: null }));
  const reference = onBound.find((one) => one.name === name)?.value;
  return {
    name: 'parameter',
    title: name,
    subtitle: `The best guess after each generation.${reference === undefined ? '' : ' The dashes mark its bound.'}`,
    plot: linePlot([{ points }], 'Generation', { reference }),
  };
}
