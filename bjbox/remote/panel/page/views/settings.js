// A form made from the settings' own declarations. A change takes effect as soon as it is made.

import { h } from "../dom.js";
import { box, refuse, send } from "../state.js";
import {
  button,
  closeDialog,
  confirmFirst,
  form,
  heading,
  note,
  openDialog,
  select,
  sheet,
  typedNumber,
} from "../widgets.js";
import { capital } from "../words.js";

export function settingsView() {
  const { form, settings, me } = box;
  if (!form || !settings) return null;
  const locked = settings.values["table.locked"];
  const presets = Object.entries(form.presets).map(([name, title]) =>
    button(title, () => send({ do: "preset", name }, title), {
      "aria-current": name === settings.preset,
      off: me.guest || locked,
    }),
  );
  const sections = [...new Set(form.fields.map((field) => field.name.split(".")[0]))];
  const [rules, ...others] = sections.map((name) => section(name, form.fields, settings));
  const summary = [h("div.presets", presets), note(capital(settings.house_rules.join(" · ")))];
  const unlock = !me.guest && button("Unlock", () => askForCode(form.unlock_code));
  const why = me.guest ? "Only a host can change settings." : locked && "The settings are locked.";
  return h(
    "div.page",
    why && h("div.row.locked", h("p", why), unlock),
    h(
      "div.columns",
      h("div.stack", sheet("Well-known tables", null, summary), rules, others[0]),
      h("div.stack", others.slice(1)),
    ),
  );
}

/** As on the box, the code is no secret. It stops slips and small children. @param {string} code */
function askForCode(code) {
  /** @param {Record<string, string>} typed */
  const unlock = async (typed) => {
    if (typed.code.trim() !== code) return refuse("Unlock", `Type ${code}`);
    if (!(await set("table.locked", false, "Unlock")).error) closeDialog();
  };
  const field = { name: "code", inputmode: "numeric", autocomplete: "off", "aria-label": "Code" };
  openDialog("Unlock the settings?", () => [
    note(`Type ${code} to unlock them.`),
    form(unlock, { class: "row" }, h("input", field), h("button.main", "Unlock")),
  ]);
}

/** @param {string[]} names */
export function settingRows(names) {
  const { form, settings } = box;
  const fields = form?.fields.filter((field) => names.includes(field.name)) ?? [];
  return (
    settings &&
    h(
      "div.settings",
      fields.map((field) => row(field, settings)),
    )
  );
}

/** @param {string} name @param {FormField[]} all @param {ShownSettings} settings */
function section(name, all, settings) {
  const fields = all.filter((field) => field.name.startsWith(`${name}.`));
  const { edge } = settings;
  const figure = edge === null ? "…" : `${Math.abs(100 * edge).toFixed(2)}%`;
  const aside = name === "rules" && [
    `${edge && edge > 0 ? "Player’s" : "House"} edge `,
    h("b", figure),
  ];
  const restore = () => send({ do: "restore", section: name }, "Defaults");
  const stays = name === "table" ? " Seats stays as it is, so that nobody loses theirs." : "";
  const detail = `These settings go back to the configuration file’s, or else to bjbox’s own.${stays}`;
  const ask = () =>
    confirmFirst(`${capital(name)}: back to the defaults?`, detail, "Restore", restore);
  const changed = fields.some((it) => it.name !== "table.seats" && isChanged(it, settings));
  const off = !changed || box.me.guest || Boolean(settings.values["table.locked"]);
  const waits = name === "rules" && box.status.advisor?.new_rules;
  return h(
    "section.sheet.section",
    { "aria-label": capital(name) },
    heading(capital(name), aside),
    waits && note("The advisor keeps the old rules until you start a new shoe."),
    h(
      "div.settings",
      fields.map((field) => row(field, settings)),
    ),
    h("div.row", button("Back to the defaults", ask, { off })),
  );
}

/** @param {FormField} field @param {ShownSettings} settings */
const isChanged = ({ name }, { values, defaults }) =>
  String(values[name]) !== String(defaults[name]);

/** @param {FormField} field @param {ShownSettings} settings */
function row(field, settings) {
  const { name, label, help } = field;
  const pinned = settings.pinned.includes(name);
  const locked = settings.values["table.locked"] && field.lockable;
  const id = name.replace(".", "-");
  const disabled = Boolean(pinned || locked || box.me.guest);
  return h(
    "div.setting",
    { class: isChanged(field, settings) && "changed" },
    h(
      "div",
      h("label", { for: id }, label),
      h("p.note", { id: `${id}-help` }, help, pinned && " (set by --rule)"),
    ),
    control(field, settings.values[name], { id, disabled, "aria-describedby": `${id}-help` }),
  );
}

/** @param {FormField} field @param {Value} value @param {object} attributes */
function control(field, value, attributes) {
  const { name, label, kind, options = [] } = field;
  if (kind === "choice") return select(options, value, (to) => set(name, to, label), attributes);
  if (kind === "several") return several(field, /** @type {string[]} */ (value), attributes);
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const to = kind === "switch" ? target.checked : read(field, target.value);
    if (to !== null) set(name, to, label);
  };
  if (kind === "switch") {
    return h("input", {
      ...attributes,
      type: "checkbox",
      role: "switch",
      checked: value,
      onchange,
    });
  }
  const inputmode = kind === "whole" ? "numeric" : kind === "number" && "decimal";
  const text = Array.isArray(value) ? value.join(" ") : String(value);
  return h("input", {
    ...attributes,
    class: kind,
    value: text,
    onchange,
    inputmode,
    autocomplete: "off",
  });
}

/** A button for each name, which turns it on or off.
 * @param {FormField} field @param {string[]} chosen @param {{ disabled?: boolean }} attributes */
function several({ name, label, options = [] }, chosen, { disabled }) {
  const names = options.map(([option]) => String(option));
  const toggles = options.map(([option, words]) => {
    const wanted = names.filter((each) => chosen.includes(each) !== (each === option));
    const on = chosen.includes(String(option));
    return button(words, () => set(name, wanted, label), { "aria-pressed": on, off: disabled });
  });
  return h("div.toggles.several", { role: "group", "aria-label": label }, toggles);
}

/** Null if it cannot be read. Whether it is allowed is for the box to say.
 * @param {FormField} field @param {string} text @returns {Value | null} */
function read({ kind, label }, text) {
  if (kind === "text") return text.trim() === "" || text.trim() === "[]" ? [] : text.trim();
  if (kind !== "list") return typedNumber(text, label, kind === "whole");
  const parts = text.split(/[\s,;[\]]+/).filter(Boolean);
  const numbers = parts.flatMap((part) => typedNumber(part, label, false) ?? []);
  return numbers.length === parts.length ? numbers : null;
}

/** @param {string} name @param {Value} value @param {string} label */
const set = (name, value, label) => send({ do: "set", values: { [name]: value } }, label);
