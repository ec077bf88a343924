// Moves the page's clock on before each tap or key, as if a person had taken their time. No
// real time passes on that clock, so a test that wants a quick finger only sets `finger.gap`.
() => {
  if (window.finger) return;
  window.finger = { gap: 1000 };
  let now = 0;
  performance.now = () => now;
  const wait = (event) => {
    if (event.type !== "click" || !event.detail) now += window.finger.gap;
  };
  for (const kind of ["pointerdown", "click"]) addEventListener(kind, wait, true);
};
