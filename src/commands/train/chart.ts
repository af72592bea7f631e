import { boundedValueOf, FIGURE_TITLES } from '../../report/digits.js';
import { cellName } from '../../run/plan.js';
import type { Training } from './training.js';

/** The learning curve as an SVG document; undefined until it has a point. */
export async function learningChart(training: Training): Promise<string | undefined> {
  const { name, metric, players, learningCurve } = training;
  if (learningCurve.length === 0) return undefined;
  const [{ toSvg }, { curvePlot }] = await Promise.all([
    import('../../report/charts/frame.js'),
    import('../../report/charts/plots.js'),
  ]);
  const figure = `${metric}_rate` as const;
  const points = learningCurve.map((point) => ({ x: point.training_games, ...boundedValueOf(point, figure) }));
  const svg = await toSvg({
    name: 'learning-curve',
    title: `${FIGURE_TITLES[figure]} of ${name} against ${learningCurve[0].opponent}`,
    subtitle: `${cellName(training)}. Whiskers are 95% intervals, and the dashed line is an even share. Every point is measured on the same deals.`,
    plot: curvePlot(points, 'Training games', { percent: '%', reference: 1 / players }),
  });
  return `${svg}\n`;
}
