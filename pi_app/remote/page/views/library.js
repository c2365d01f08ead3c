// The challenge library: search it, read an entry and its odds, and open it at the table.

import { icon } from "../kit/art.js";
import { button, choices, field, line, note, primary, QUIET, row, section, toggle } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { inquiry } from "../kit/inquiry.js";
import { request } from "../link.js";
import { change, closeSheet, openSheet, openTab, state } from "../state.js";
import { command } from "../taps.js";
import { openCheck } from "./check.js";
import { adapt, editing, editorView, editText, uploadButton } from "./editor.js";
import { living } from "./heroes.js";
import { outlook } from "./outlook.js";

const MOST_SHOWN = 60;

const local = { search: "", saves: 0 };
const catalogue = inquiry("catalogue");

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function libraryView(view) {
  if (editing()) return editorView(view, saved);
  // Asked afresh at each visit, since files may have been copied in meanwhile.
  const { answer, refusal } = catalogue({}, [local.saves, state.visits]);
  const words = plain(local.search).split(/\s+/);
  const found = (answer?.entries ?? [])
    .filter(({ id, name, about, traits, keywords, own }) => {
      const text = plain([id, name, about, traits, keywords, own ? "yours" : ""].join(" "));
      return words.every((word) => text.includes(word));
    })
    .sort((one, other) => other.own - one.own);
  const oninput = ({ target }) => change(local, { search: target.value });
  const more = found.length > MOST_SHOWN && `${MOST_SHOWN} of ${found.length}. Search for the rest.`;
  return [
    h(
      "div.aside",
      field("Search the library", {
        type: "search",
        value: local.search,
        oninput,
        placeholder: "trap, poison, climb…",
      }),
      uploadButton(),
    ),
    h("div.list", found.slice(0, MOST_SHOWN).map(entryLine)),
    h(
      "p.note",
      { role: "status" },
      refusal ?? (answer ? more || (!found.length && "Nothing matches that.") : "Reading the library…"),
    ),
    answer?.problems.length > 0 &&
      section("Files with mistakes", h("div.list", answer.problems.map(problemLine))),
  ];
}

function entryLine({ id, name, about, points, traits, own }) {
  const tags = [
    own && h("span.mark", "Yours"),
    own && " ",
    traits.length > 0 && h("b", traits.join(", "), ". "),
  ];
  return line(name, [tags, about], () => openEntry(id), h("span.ds", h("b", points), " CP"), { key: id });
}

function problemLine({ file, id, text }) {
  const mend = async () => {
    if (!id) return;
    const entry = await request("entry", { entry: id });
    if (entry) editText(id, entry.text);
  };
  return line(file, text, mend, icon("warning"), { key: file });
}

function saved(id) {
  change(local, { saves: local.saves + 1, search: "" });
  openEntry(id, "Saved in your own folder.");
}

async function openEntry(id, news) {
  const entry = await request("entry", { entry: id });
  if (!entry?.sections) return;
  const odds = outlook();
  const chosen = { hidden: false };
  const begin = async (...hero) => {
    if (!(await command("challenge", id, ...hero, ...(chosen.hidden ? ["hidden"] : [])))) return;
    closeSheet();
    openTab("adventure");
  };
  const resist = (hero) => {
    openTab("adventure");
    openCheck({ verb: "resist", hero, target: id });
  };
  const forEach = (label, heroes, action) =>
    choices(
      label,
      heroes.map(({ name }) => button(name, () => action(name))),
    );
  const [[, overview], ...rest] = entry.sections;
  openSheet(({ heroes }) => ({
    title: entry.name,
    body: [
      news && h("p.ember", { role: "status" }, news),
      h("div.prose", overview.map(told)),
      odds({ entry: id }, heroes),
      toggle("Hide its CP from the players", chosen.hidden, (hidden) => change(chosen, { hidden })),
      entry.linked &&
        (living(heroes).length
          ? forEach("Open it on", living(heroes), begin)
          : note("This one is Linked to a hero. Add the heroes first.")),
      entry.resisted &&
        living(heroes).length > 0 &&
        forEach("Or let a hero resist it", living(heroes), resist),
      row(
        button(entry.own ? "Change it" : "Adapt it", () => adapt(entry), QUIET),
        !entry.linked && primary("Open it", begin),
      ),
      rest.map(([title, lines]) => h("div.prose", h("h3", title), lines.map(told))),
    ],
  }));
}

const told = (text) =>
  h("p", { class: text.startsWith(" ") && "under" }, text.charAt(0).toUpperCase() + text.slice(1));
