// A GM's own challenge: adjust an entry's numbers or edit a file, see its mistakes and odds, and save it.

import { LARGEST_MESSAGE } from "../facts.js";
import { icon } from "../kit/art.js";
import { button, download, field, plural, primary, QUIET, row, stepper } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { inquiry } from "../kit/inquiry.js";
import { request, TOO_LARGE } from "../link.js";
import { closeSheet, openSheet, redraw, say } from "../state.js";
import { outlook } from "./outlook.js";

// Either {entry, changes, values} or {file, text}. It is kept in case the phone drops the page while asleep.
let draft = JSON.parse(sessionStorage.getItem("draft"));
let proofread = inquiry("draft");
let odds = outlook();

export const editing = () => Boolean(draft);
export const adapt = ({ id, values }) => begin({ entry: id, changes: {}, values });
export const editText = (file, text) => begin({ file, text });

function begin(fresh) {
  [proofread, odds] = [inquiry("draft"), outlook()];
  closeSheet();
  keep(fresh);
  scrollTo(0, 0);
}

function keep(changed) {
  draft = changed;
  sessionStorage.setItem("draft", JSON.stringify(draft));
  redraw();
}

export function uploadButton() {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file.size >= LARGEST_MESSAGE) return say(TOO_LARGE);
    try {
      editText(
        file.name.replace(/\.txt$/i, ""),
        new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()),
      );
    } catch {
      say(`${file.name} is not UTF-8 text. Save it again as UTF-8.`);
    }
  };
  return h(
    "label.upload.quiet",
    "Upload",
    h("input.unseen", { type: "file", "aria-label": "Upload a challenge file", onchange }),
  );
}

export function editorView({ heroes }, saved) {
  const { values, ...asked } = draft;
  const { answer, refusal, fresh } = proofread(asked);
  const sound = answer && !answer.mistakes.length;
  const save = async () => {
    const id = await request("save", { ...asked, replace: answer.replaces });
    if (!id) return;
    begin(null);
    saved(id);
  };
  const asText = () => editText(answer.id, answer.text);
  const discard = () => ({ title: "Discard this draft?", body: primary("Discard it", () => begin(null)) });
  return h(
    "section.stack",
    { key: "editor", "aria-label": "Your own challenge" },
    h("h2", { tabindex: -1 }, "Your own challenge"),
    h(
      "div",
      { class: values && "pinned-above" },
      answer && !sound ? mistakes(answer.mistakes, !values) : odds(asked, heroes),
    ),
    values ? adjusters(values) : fileText(),
    h("p.note", { role: "status" }, refusal ?? (answer && verdict(answer))),
    row(
      values && button("Edit as text", answer && fresh && asText, QUIET),
      button(
        [icon("download"), "Download"],
        answer && fresh && (() => download(`${answer.id}.toml`, answer.text)),
        QUIET,
      ),
    ),
    h(
      "div.row.pinned-below",
      button("Discard", () => openSheet(discard), QUIET),
      primary(answer?.replaces ? "Replace" : "Save", sound && fresh && save),
    ),
  );
}

function verdict({ id, mistakes, replaces }) {
  if (mistakes.length) return `Mend the ${plural(mistakes.length, "mistake")} above, and it can be saved.`;
  return replaces
    ? `This replaces your ${id}. The old file is kept beside it.`
    : `No mistakes. It will be saved as ${id}.`;
}

function adjusters(values) {
  const now = ({ key, value }) => draft.changes[key] ?? value;
  const set = (key, value) => keep({ ...draft, changes: { ...draft.changes, [key]: value } });
  const words = (each) =>
    field(each.label, {
      value: now(each),
      maxlength: 60,
      oninput: ({ target }) => set(each.key, target.value),
    });
  const number = (each) => {
    const { key, label, value } = each;
    const oninput = ({ target }) => target.value && set(key, target.valueAsNumber);
    const typed = h("input.amount", {
      type: "number",
      inputmode: "numeric",
      min: 0,
      "aria-label": label,
      value: now(each),
      oninput,
    });
    return h(
      "div.member",
      h("span.grow", label, " ", now(each) !== value && h("em", `was ${value}`)),
      stepper(`Adjust ${label}`, typed, now(each) > 0 && (() => set(key, now(each) - 1)), () =>
        set(key, now(each) + 1),
      ),
    );
  };
  const isText = ({ value }) => typeof value === "string";
  return [
    row(values.filter(isText).map(words)),
    h("div.list.scores", values.filter((each) => !isText(each)).map(number)),
  ];
}

function fileText() {
  const typing = (name) => ({
    value: draft[name],
    autocapitalize: "off",
    spellcheck: "false",
    oninput: ({ target }) => keep({ ...draft, [name]: target.value }),
  });
  return [
    field("File name", { ...typing("file"), maxlength: 100 }),
    h("label.field", h("span", "Its text"), h("textarea", { ...typing("text"), id: "draft", rows: 11 })),
  ];
}

function mistakes(found, inText) {
  const mistake = ({ line, key, message }) => {
    const words = h(
      "span.grow",
      h("strong", [inText && line && `Line ${line}`, key].filter(Boolean).join(", ")),
      " ",
      h("small", message),
    );
    return inText && line ? button(words, () => selectLine(line), { class: "line" }) : h("p.member", words);
  };
  return h(
    "div.plate.mistakes",
    h("p.fault", icon("warning"), h("b", plural(found.length, "mistake"))),
    h("div.list", found.map(mistake)),
  );
}

function selectLine(number) {
  const area = document.getElementById("draft");
  const lines = area.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  area.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  area.focus();
}
