// An entry's odds for tonight's party.

import { figure, note } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { inquiry } from "../kit/inquiry.js";
import { state } from "../state.js";

const LABELS = { win: "to win", rounds: "rounds", body_lost: "BP lost", death: "a death" };

/** Returns what draws the odds of a draft. It asks again while they are unfinished, and after any change. */
export function outlook() {
  const odds = inquiry("outlook");
  let slices = 0;
  return (draft, heroes) => {
    const ask = () => odds(draft, [heroes, state.view.encounter, slices]);
    let reply = ask();
    if (reply.fresh && reply.answer?.working) {
      slices += 1;
      reply = ask();
    }
    const { answer, refusal, fresh } = reply;
    const figures = (...children) => h("div.figures", { role: "status", "aria-busy": !fresh }, children);
    const row = (each) => [
      each.victim && h("p", `On ${each.victim}`),
      figures(Object.entries(LABELS).map(([key, label]) => figure(each[key] ?? "…", label))),
    ];
    return h(
      "div.plate.terms.outlook",
      h("h3", answer?.caveat || "Tonight's odds"),
      refusal && fresh ? figures(note(refusal)) : (answer?.odds ?? [{}]).map(row),
      answer &&
        h(
          "details",
          h("summary", answer.assumes[0]),
          answer.assumes.slice(1).map((text) => h("small", text)),
        ),
    );
  };
}
