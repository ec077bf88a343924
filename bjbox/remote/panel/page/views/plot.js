// A plot that stretches to its place. Its words are HTML, so that they stay sharp and one size.

import { h } from "../dom.js";

const WIDEST_BAR = 16;

/**
 * @typedef {object} Plot
 * @property {string} label What a screen reader says instead.
 * @property {Point[]} [line]
 * @property {Point[]} [bars]
 * @property {[Point[], Point[]]} [band] Its upper and lower edges.
 * @property {[number, number]} range The lowest and highest values on the scale.
 * @property {(value: number) => string} format
 * @property {string[]} ticks Spread evenly along the bottom.
 * @property {number} [base] Where the dashed line runs.
 */

/** @param {Plot} plot */
export function plot({ label, line = [], bars = [], band, range, format, ticks, base = 0 }) {
  const [low, high] = range[0] === range[1] ? [range[0], range[0] + 1] : range;
  const steps = [...line, ...bars].map(([step]) => step);
  const margin = bars.length > 0 ? 0.5 : 0;
  const [first, last] = [Math.min(...steps) - margin, Math.max(...steps) + margin];
  /** @param {number} step */
  const x = (step) => (100 * (step - first)) / (last - first || 1);
  /** @param {number} value */
  const y = (value) => (100 * (high - value)) / (high - low);
  /** @param {Point[]} points */
  const path = (points) => points.map(([step, value]) => `${x(step)},${y(value)}`).join(" ");
  const floor = y(Math.max(low, base));
  const area = band
    ? path([...band[0], ...[...band[1]].reverse()])
    : line.length > 0 && `0,${floor} ${path(line)} 100,${floor}`;
  const width = Math.min(x(first + 0.8), WIDEST_BAR);
  const columns = bars.map(([step, value]) =>
    h("rect", { x: x(step) - width / 2, y: y(value), width, height: floor - y(value) }),
  );
  return h(
    "div.plot",
    { role: "img", "aria-label": label },
    h("span.high", format(high)),
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      area && h("polygon", { points: area }),
      columns,
      h("line", { x1: 0, x2: 100, y1: floor, y2: floor }),
      h("polyline", { points: path(line) }),
    ),
    h("span.low", format(low)),
    h(
      "div.ticks",
      { class: margin > 0 && "centred" },
      ticks.map((tick) => h("span", tick)),
    ),
  );
}
