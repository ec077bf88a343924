// The bankroll and the accuracy over time.

import { byId, fill, heading, html, note, onChange, svg } from "./dom.js";
import { dollars, plural } from "./words.js";

const RECENT = 20;

export const drawRecord = onChange(({ net, right }) => {
  drawBankroll(net);
  drawAccuracy(right);
});

function drawBankroll(points) {
  const [rounds, won] = points.at(-1);
  if (rounds === 0) {
    fill(byId("bankroll"), heading("Bankroll"), note("Finish a round of Play to start this line."));
    return;
  }
  const amounts = points.map(([, amount]) => amount);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const format = (amount) => dollars(amount, "+");
  fill(
    byId("bankroll"),
    heading(["Net ", html("b", {}, format(won))], `over ${plural(rounds, "round")}`),
    plot(points, low, high === low ? 1 : high, format),
  );
}

function drawAccuracy(points) {
  const [asked, right] = points.at(-1);
  if (asked === 0) {
    fill(byId("accuracy"), heading("Accuracy"), note("Play or train to start this line."));
    return;
  }
  // A moving share shows learning, which an average of everything hides.
  const stride = points[1][0];
  const back = Math.max(8, Math.ceil(RECENT / stride));
  const shares = points.slice(1).map(([askedThen, rightThen], place) => {
    const [askedBefore, rightBefore] = points[Math.max(0, place + 1 - back)];
    return [askedThen, (100 * (rightThen - rightBefore)) / (askedThen - askedBefore)];
  });
  const low = Math.min(50, Math.floor(Math.min(...shares.map(([, share]) => share)) / 10) * 10);
  // Rounded down, so that 100% means no mistake at all.
  const format = (share) => `${Math.floor(share)}%`;
  fill(
    byId("accuracy"),
    heading(
      ["Accuracy ", html("b", {}, format((100 * right) / asked))],
      `of ${plural(asked, "choice")}`,
    ),
    plot([[0, shares[0][1]], ...shares], low, 100, format, `Moving average of ${back * stride}`),
  );
}

function plot(points, low, high, format, caption) {
  const [steps, last] = points.at(-1);
  const y = (value) => (100 * (high - value)) / (high - low);
  const line = points.map(([step, value]) => `${(100 * step) / steps},${y(value)}`).join(" ");
  const base = y(Math.max(low, 0));
  const label = `A line from ${format(points[0][1])} to ${format(last)}`;
  return html(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    html("span", {}, format(high)),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${base} ${line} 100,${base}` }),
      svg("line", { x1: 0, x2: 100, y1: base, y2: base }),
      svg("polyline", { points: line }),
    ),
    html("span", {}, format(low)),
    caption && html("small", {}, caption),
  );
}
