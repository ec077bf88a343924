// The coach, which belongs to Play but is looked for in the trainer.

import { h } from "../dom.js";
import { open, setting } from "../state.js";
import { settingRows } from "../views/settings.js";
import { button, closeDialog, openDialog } from "../widgets.js";

const SETTINGS = ["trainer.coach", "trainer.grade_by", "trainer.ask_count", "trainer.grade_bets"];

export function coachTile() {
  const play = () => {
    closeDialog();
    open("play");
  };
  const show = () =>
    openDialog("The coach", () => [
      settingRows(SETTINGS),
      h("div.row", button("Go to Play", play, { class: "main" })),
    ]);
  const label = [
    h("i", { "aria-hidden": true }, setting("trainer.coach") ? "On" : "Off"),
    h("b", "The coach"),
    h("span.note", "Corrects you in Play, and asks for the count"),
  ];
  return h("div.sheet", button(label, show, { class: "tile" }));
}
