// Connects the parts. The page holds no rules: it draws what it is told and sends keys.

import { drawAdvice } from "./advice.js";
import { drawBox, toast } from "./box.js";
import { drawChart, revealMark } from "./chart.js";
import { byId } from "./dom.js";
import { Keypad } from "./keypad.js";
import { Link } from "./link.js";
import { askToPair } from "./pairing.js";
import { drawRecord } from "./record.js";
import { drawShoe } from "./shoe.js";
import { expectAnswer, speak } from "./speech.js";
import { drawTable } from "./table.js";

const MODES = { play: "Play", quick: "Quick game", advisor: "Advisor", trainer: "Trainer" };
const STATES = { live: "Live", lost: "Disconnected. Trying again…", unpaired: "Not paired" };

const told = {};
const link = new Link(draw, showState);
const keypad = new Keypad((key) => {
  link.press(key);
  expectAnswer();
});

function draw({ late, ...parts }) {
  if (late) toast(`Key ${late.at(-1)} arrived late and was dropped`);
  if (Object.keys(parts).length === 0) return;
  const { status, segments, chart, record } = Object.assign(told, parts);
  byId("mode").textContent = MODES[status.mode];
  drawBox(status, segments);
  keypad.label(status.keys);
  drawTable(status);
  drawAdvice(status);
  drawShoe(status);
  drawChart(status, chart);
  drawRecord(record);
  speak(status);
}

async function showState(state, reason) {
  const words = reason ? `Disconnected: ${reason}` : STATES[state];
  if (byId("link").textContent !== words) byId("link").textContent = words;
  document.body.dataset.link = state;
  keypad.enable(state === "live");
  if (state === "unpaired") {
    await askToPair();
    link.open();
  }
}

const tabs = document.querySelectorAll("nav button");
for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    document.body.dataset.tab = tab.value;
    for (const each of tabs) each.setAttribute("aria-pressed", each === tab);
    byId("views").scrollTop = 0;
    revealMark();
    if (event.detail) tab.blur(); // After a mouse click, Enter should still be A.
  });
}

link.open();
