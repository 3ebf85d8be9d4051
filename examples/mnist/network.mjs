// A network with one hidden layer, trained on the MNIST digits (LeCun, Cortes and Burges) from the `mnist` package.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const pixels = 28 * 28;
const digits = 10;

/** @typedef {{label: number, lit: Uint16Array, shades: Float32Array}} Example Most pixels are black, so only the lit ones are kept. */

/**
 * The examples of each digit numbered `from` up to `to`.
 * @param {number} from
 * @param {number} to
 * @returns {Example[]}
 */
export function loadExamples(from, to) {
  const examples = [];
  for (let label = 0; label < digits; label++) {
    const { data } = require(`mnist/src/digits/${label}.json`);
    for (let index = from; index < to; index++) {
      const image = data.slice(index * pixels, (index + 1) * pixels);
      const lit = [];
      for (let pixel = 0; pixel < pixels; pixel++) if (image[pixel] > 0) lit.push(pixel);
      examples.push({ label, lit: Uint16Array.from(lit), shades: Float32Array.from(lit, (pixel) => image[pixel]) });
    }
  }
  return examples;
}

/**
 * Numbers from 0 to 1 by a linear congruential generator.
 * @param {number} seed
 * @returns {() => number}
 */
export function seededRandom(seed) {
  let state = seed + 1;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export class Network {
  /**
   * @param {number} hidden
   * @param {() => number} random
   */
  constructor(hidden, random) {
    const weights = (count, fanIn) =>
      Float32Array.from({ length: count }, () => (2 * random() - 1) * Math.sqrt(6 / fanIn));
    this.hidden = hidden;
    this.inner = weights(pixels * hidden, pixels);
    this.outer = weights(hidden * digits, hidden);
    this.activations = new Float32Array(hidden);
    this.chances = new Float32Array(digits);
    this.blame = new Float32Array(hidden);
  }

  /**
   * The chance of each digit. In training, a `dropout` share of the hidden units is left out.
   * @param {Example} example
   */
  predict({ lit, shades }, dropout = 0, random = Math.random) {
    const { hidden, inner, outer, activations, chances } = this;
    activations.fill(0);
    chances.fill(0);
    for (let i = 0; i < lit.length; i++) {
      for (let unit = 0, row = lit[i] * hidden; unit < hidden; unit++)
        activations[unit] += shades[i] * inner[row + unit];
    }
    for (let unit = 0; unit < hidden; unit++) {
      activations[unit] = dropout > 0 && random() < dropout ? 0 : Math.max(0, activations[unit]) / (1 - dropout);
      for (let digit = 0; digit < digits; digit++) chances[digit] += activations[unit] * outer[unit * digits + digit];
    }
    const top = Math.max(...chances);
    let total = 0;
    for (let digit = 0; digit < digits; digit++) total += chances[digit] = Math.exp(chances[digit] - top);
    for (let digit = 0; digit < digits; digit++) chances[digit] /= total;
    return chances;
  }

  /**
   * One step of stochastic gradient descent on the cross-entropy.
   * @param {Example} example
   * @param {number} rate
   * @param {number} dropout
   * @param {() => number} random
   */
  learn(example, rate, dropout, random) {
    const { hidden, inner, outer, activations, blame } = this;
    const errors = this.predict(example, dropout, random);
    errors[example.label] -= 1;
    blame.fill(0);
    for (let unit = 0; unit < hidden; unit++) {
      for (let digit = 0; activations[unit] > 0 && digit < digits; digit++) {
        blame[unit] += (errors[digit] * outer[unit * digits + digit]) / (1 - dropout);
        outer[unit * digits + digit] -= rate * errors[digit] * activations[unit];
      }
    }
    const { lit, shades } = example;
    for (let i = 0; i < lit.length; i++) {
      for (let unit = 0, row = lit[i] * hidden; unit < hidden; unit++)
        inner[row + unit] -= rate * shades[i] * blame[unit];
    }
  }

  /**
   * @param {Example[]} examples
   * @returns {{loss: number, accuracy: number}}
   */
  evaluate(examples) {
    let [loss, correct] = [0, 0];
    for (const example of examples) {
      const chances = this.predict(example);
      loss -= Math.log(Math.max(chances[example.label], 1e-12));
      if (chances.indexOf(Math.max(...chances)) === example.label) correct++;
    }
    return { loss: loss / examples.length, accuracy: correct / examples.length };
  }
}
