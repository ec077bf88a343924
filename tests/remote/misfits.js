// Lists all that is wrong with the layout of the page as it stands.
() => {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (element) => element.getAttribute("aria-label") ?? element.textContent.slice(0, 30);
  const edges = (element) => element.getBoundingClientRect();
  const inside = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  for (const each of all("html, #app, header, main, dialog, .sheet")) {
    if (each.scrollWidth > each.clientWidth + 1) found.push(`too wide: ${name(each)}`);
  }
  for (const each of all("button:not(.box *)")) {
    if (each.scrollWidth > each.clientWidth + 1) found.push(`label cut off: ${name(each)}`);
  }
  for (const each of all(".controls button:not(.strip div div *), .call, .box button, .figures")) {
    if (!inside(edges(each), screen)) found.push(`out of view: ${name(each)}`);
  }
  for (const each of all(".controls button")) {
    if (Math.min(each.offsetWidth, each.offsetHeight) < 24) found.push(`too small: ${name(each)}`);
  }
  const [main, felt] = [document.querySelector("main"), document.querySelector(".felt")];
  if (felt && main.scrollHeight > main.clientHeight + 1) found.push("the turn needs scrolling");
  for (const each of all(".hand, .card, .givens, .ramp, .bare .teaching, .television .won .sheet")) {
    if (!inside(edges(each), edges(felt))) found.push(`off the felt: ${name(each)}`);
  }
  for (const each of all(".dealer .place")) {
    if (each.offsetWidth < 40) found.push("no room for the dealer");
  }
  for (const each of all(".card")) {
    if (each.offsetHeight < 18) found.push(`too small: ${name(each)}`);
  }
  return found;
};
