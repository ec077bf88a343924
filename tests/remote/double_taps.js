// Taps one control of the page twice, and says whether the second tap did anything.
async () => {
  const state = await import("./state.js");
  const { closeDialog } = await import("./widgets.js");
  // No short wait of the page's own may hide a second tap, or slow the test down.
  const later = window.setTimeout;
  window.setTimeout = (act, ms, ...more) => later(act, ms < 400 ? 0 : ms, ...more);

  const sheet = () => document.querySelector("dialog[open]");
  const controls = () =>
    [...(sheet() ?? document).querySelectorAll("button, a, input, select, summary, [onclick]")].filter(
      (each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]"),
    );
  const nameOf = (each) =>
    (each.dataset.means ?? each.ariaLabel ?? each.textContent).trim() || each.id;
  const drawn = async () => {
    for (let turn = 0; turn < 4; turn++) await null;
  };
  // Messages are answered in order, and each answer comes with all that has changed.
  const answered = async () => {
    await state.outbox.add({ do: "stop_plan" }, "");
    await new Promise((resume) => later(resume));
  };
  const everything = () => [
    document.body.innerHTML, location.hash, state.outbox.waiting.length,
    [...document.querySelectorAll("input")].map((each) => each.checked),
  ].join();

  // Returns whether the tap changed anything, or opened a list.
  async function tapAt(x, y, gap) {
    const [target, before] = [document.elementFromPoint(x, y), everything()];
    const how = { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 1 };
    finger.gap = gap;
    target.dispatchEvent(new PointerEvent("pointerdown", how));
    const opens = target.dispatchEvent(new MouseEvent("mousedown", how)) && target.matches("select");
    target.dispatchEvent(new PointerEvent("pointerup", how));
    target.dispatchEvent(new MouseEvent("click", how));
    finger.gap = 1000;
    await drawn();
    return opens || everything() !== before;
  }

  // The bar, the cards and the digits are at many stops, and are tapped once for each place.
  const [USUAL, done] = ["header *, [data-repeats]:not(.stand), .entered, .word", new Set()];
  function isNew(control) {
    const { left, top } = control.getBoundingClientRect();
    const which = control.matches(".entered, .word") ? control.className : [nameOf(control), left, top];
    const key = [which, Boolean(sheet())].join();
    return !control.matches(USUAL) || (!done.has(key) && done.add(key));
  }

  let stop;
  window.doubleTaps = {
    async begin() {
      await answered();
      stop = { hash: location.hash || "#table", mode: state.box.status.mode };
      return [controls().flatMap((each, nth) => (isNew(each) ? nth : [])), Boolean(sheet())];
    },
    async tap(nth) {
      const control = controls()[nth];
      if (!control) return null;
      control.scrollIntoView({ block: "center", inline: "center" });
      const { left, top, width, height } = control.getBoundingClientRect();
      const [x, y, name] = [left + width / 2, top + height / 2, nameOf(control)];
      const repeats = control.hasAttribute("data-repeats");
      const acted = await tapAt(x, y, 1000);
      const again = async (gap) => {
        const under = document.elementFromPoint(x, y).closest("[data-repeats]");
        return !(repeats && under && nameOf(under) === name) && (await tapAt(x, y, gap));
      };
      // At 150 ms before the box has answered, at 150 ms after it has, and at 300 ms.
      const slips = [await again(150)];
      await answered();
      slips.push(await again(0), await again(150));
      return { name, repeats, acted, slipped: slips.includes(true) };
    },
    async putBack() {
      closeDialog();
      state.outbox.dismiss();
      state.open(stop.mode);
      if (location.hash !== stop.hash) location.hash = stop.hash;
      state.redraw();
      await answered();
      for (const each of document.querySelectorAll("details")) each.open = false;
    },
  };
};
