// One finding of the checker, as a card and as marks in the draft.

import { h, icon, opening } from "./dom.js";
import { versionOf } from "./library.js";
import { remedyFor } from "./mending.js";
import { plainly } from "./server.js";

const KINDS = {
  misquotation: ["error", "The wording differs"],
  "wrong-reference": ["error", "Wrong reference"],
  "no-such-verse": ["error", "No such verse"],
  "uncited-quotation": ["uncited", "Quotation without a reference"],
  "wording-not-checked": ["note", "Wording not checked"],
  "not-in-library": ["note", "Not in this library"],
};
const LONGEST_SHOWN = 60;

const kindOf = (finding) => KINDS[finding.kind] ?? ["note", "Note"];

export function marksOf(finding) {
  const { kind, start, end, differences, cited_start: from, cited_end: to } = finding;
  if (kind === "misquotation") {
    return [{ start, end, classes: "error.around" }, ...differences.map((each) => ({ ...each, classes: "error" }))];
  }
  return [
    {
      ...(kind === "wrong-reference" && from !== null ? { start: from, end: to } : { start, end }),
      classes: kindOf(finding)[0],
    },
  ];
}

/** The writer's words, with what differs struck out and the verse's own beside it. */
function compared(finding, text) {
  if (!finding.differences.length) return opening(finding.text, LONGEST_SHOWN);
  let at = finding.start;
  const pieces = finding.differences.map(({ start, end, written, expected }) => {
    const same = text.slice(at, start);
    at = end;
    const pad = written ? "" : " ";
    return [
      same,
      written && h("del", null, h("span.unseen", null, "written: "), written),
      expected && [pad, h("ins", null, h("span.unseen", null, " expected: "), expected), pad],
    ];
  });
  return [pieces, text.slice(at, finding.end)];
}

export function findingCard(finding, text, { mend, show, ignore }) {
  const [kind, heading] = kindOf(finding);
  const remedy = remedyFor(finding);
  const version = finding.wording && versionOf({ id: finding.passage, translation: finding.translation });
  const same = finding.kind === "wrong-reference" || finding.kind === "uncited-quotation";
  return h(
    "li",
    null,
    h(
      `article.card.finding.${kind}`,
      { tabindex: -1, "aria-label": `${heading}: ${finding.reference || finding.text}`, "data-kind": finding.kind },
      h(
        "header",
        null,
        h("h3", null, heading),
        h(
          "button.quiet.icon",
          { onclick: ignore, "aria-label": "Ignore", "aria-keyshortcuts": "H", title: "Ignore it in this draft (H)" },
          icon("close"),
        ),
      ),
      h("blockquote.scripture", null, compared(finding, text)),
      h("p.message", null, plainly(finding.message)),
      finding.wording &&
        !same &&
        h(
          "div.wording",
          null,
          h("p.tag", null, [finding.reference, version].filter(Boolean).join(" · ")),
          h("p.scripture", null, opening(finding.wording, 2 * LONGEST_SHOWN)),
        ),
      h(
        "div.actions",
        null,
        remedy && h("button.tinted", { onclick: () => mend(remedy) }, remedy.label),
        h("button.quiet", { onclick: show }, "Show in draft"),
      ),
    ),
  );
}
