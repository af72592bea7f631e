const BATCH = 128;
/** Targets are divided by this many points, which brings the weights near 1, where Adam's steps suit them. */
const SCALE = 5;

/** Fits a network of one hidden layer, by Adam, to the differences between the values of a decision's cards. */
export class Learner {
  #lessons = 0;

  constructor(features, units, rng) {
    this.features = features;
    this.units = units;
    this.width = features + 2;
    const size = this.width * (units + 1);
    this.weights = Float64Array.from({ length: size }, (_, at) => (at < this.width ? 0 : (rng.float() - 0.5) * 0.7));
    this.gradient = new Float64Array(size);
    this.mean = new Float64Array(size);
    this.meanSquare = new Float64Array(size);
  }

  /** `inputs` and `values` are by card. Cards that the network would play count most, as only they affect its play. */
  learn(inputs, values, stepSize) {
    const activities = inputs.map((input) => this.#activities(input));
    const ratings = inputs.map((input, card) => this.#rating(input, activities[card]));
    const top = Math.max(...ratings);
    const shares = ratings.map((rating) => Math.exp(rating - top));
    const total = shares.reduce((sum, share) => sum + share);
    const errors = ratings.map((rating, card) => values[card] / SCALE - rating);
    const level = errors.reduce((sum, error, card) => sum + (error * shares[card]) / total, 0);
    inputs.forEach((input, card) => {
      this.#addGradient(input, activities[card], ((errors[card] - level) * shares[card]) / total);
    });
    if (++this.#lessons % BATCH === 0) this.#step(stepSize);
  }

  /** The network as strategies/lib/trained-network.ts reads it, rating in points. */
  rows() {
    return Array.from({ length: this.units + 1 }, (_, row) =>
      Array.from(this.weights.subarray(row * this.width, (row + 1) * this.width), (weight, column) => {
        const givesRating = row === 0 || column === this.width - 1;
        return Number((givesRating ? weight * SCALE : weight).toFixed(3));
      }),
    );
  }

  #sum(row, input) {
    const { weights, features } = this;
    let sum = weights[row * this.width + features];
    for (let index = 0, at = row * this.width; index < features; index++) sum += weights[at++] * input[index];
    return sum;
  }

  #activities(input) {
    const activities = [];
    for (let unit = 1; unit <= this.units; unit++) activities.push(Math.max(0, this.#sum(unit, input)));
    return activities;
  }

  #rating(input, activities) {
    const output = (index) => this.weights[(index + 2) * this.width - 1];
    return activities.reduce((rating, activity, index) => rating + activity * output(index), this.#sum(0, input));
  }

  #addGradient(input, activities, error) {
    this.#addRow(0, input, error);
    activities.forEach((activity, index) => {
      if (activity === 0) return;
      const output = (index + 2) * this.width - 1;
      this.gradient[output] += error * activity;
      this.gradient[output - 1] += error * this.weights[output];
      this.#addRow(index + 1, input, error * this.weights[output]);
    });
  }

  #addRow(row, input, error) {
    const { gradient, features } = this;
    for (let index = 0, at = row * this.width; index < features; index++) gradient[at++] += error * input[index];
  }

  #step(stepSize) {
    const { weights, gradient, mean, meanSquare } = this;
    const steps = this.#lessons / BATCH;
    for (let at = 0; at < weights.length; at++) {
      mean[at] += 0.1 * (gradient[at] - mean[at]);
      meanSquare[at] += 0.001 * (gradient[at] ** 2 - meanSquare[at]);
      const spread = Math.sqrt(meanSquare[at] / (1 - 0.999 ** steps)) + 1e-8;
      weights[at] += (stepSize * mean[at]) / (1 - 0.9 ** steps) / spread;
      gradient[at] = 0;
    }
  }
}
