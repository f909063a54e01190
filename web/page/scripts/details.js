// What lies under a card's More: copying, the full reasons, the citing works, its place in the draft, and other sites.

import { fill, h, icon, opening } from "./dom.js";
import * as editor from "./editor.js";
import { emit } from "./events.js";
import { copy } from "./inserting.js";
import { ask, bookOf } from "./library.js";
import { linksTo } from "./links.js";
import { makeRoomForDraft } from "./panel.js";
import { locate } from "./paragraphs.js";
import { credit, inFull, isTopic } from "./reasons.js";
import { newestOnly } from "./server.js";

const MOST_WORKS = 8;

async function citingWorks({ id }, signal) {
  const { works } = await ask("works", { reference: id, top: 200 }, signal);
  if (!works.length) return "No work in this library cites it.";
  const [topics, writings] = [works.filter(isTopic), works.filter((work) => !isTopic(work))].map((all) =>
    all.slice(0, MOST_WORKS),
  );
  const item = (work) =>
    h(
      "li",
      null,
      h("cite", null, work.title),
      h("span.fine", null, credit(work)),
      work.text && h("span.fine", null, opening(work.text, 40)),
    );
  const listed =
    topics.length > 0 &&
    h("p", null, h("span.fine", null, "Listed under "), topics.map((topic) => topic.title).join(" · "));
  return [writings.length > 0 && h("ul", null, writings.map(item)), listed];
}

async function places({ id }, signal) {
  if (!editor.text().trim()) return "The draft is still empty.";
  const { results } = await ask("where", { reference: id, text: editor.text(), top: 3 }, signal);
  const goTo = (text) => {
    const found = locate(editor.text(), text);
    makeRoomForDraft();
    if (found) editor.select(found.end);
  };
  const item = ({ text, cited }) =>
    h(
      "li",
      null,
      h("button.link", { onclick: () => goTo(text) }, opening(text, 14)),
      cited && h("span.fine", null, "It is cited there already."),
    );
  return results.length
    ? [h("p.fine", null, "The paragraphs that it fits best:"), h("ul", null, results.map(item))]
    : "It fits no paragraph of this draft.";
}

/** `current()` is the passage with its latest reasons. */
export function moreAbout(current) {
  const { id, reference, explanation } = current();
  const [detail, newest] = [h("div.detail", { "aria-live": "polite" }), newestOnly()];

  function show(content) {
    fill(detail, content);
    detail.scrollIntoView({ block: "nearest" });
  }

  function opener(label, load) {
    const onclick = ({ currentTarget: button }) => {
      const opens = button.ariaExpanded !== "true";
      for (const other of button.parentNode.querySelectorAll("[aria-expanded]"))
        other.ariaExpanded = opens && other === button;
      fill(detail, opens && h("p.fine", null, "Looking …"));
      newest(
        (signal) => opens && load(current(), signal),
        show,
        (error) => show(error.message),
      );
    };
    return h("button.quiet", { onclick, "aria-expanded": "false" }, label);
  }

  const look = (label, view) => h("button.quiet", { onclick: () => emit("look", { view, id, reference }) }, label);
  const { volume } = bookOf(id);
  const links = linksTo(id, volume).map(([name, href]) =>
    h(
      "a.button.quiet",
      { href, target: "_blank", rel: "noopener noreferrer", title: "Opens another site in a new tab" },
      name,
      icon("away"),
    ),
  );
  return [
    h(
      "div.actions",
      null,
      h("button.quiet", { onclick: () => copy(current()) }, "Copy"),
      explanation && opener("Why it fits", (passage) => inFull(passage.explanation, editor.text())),
      opener("Cited by", citingWorks),
      opener("Where in my draft", places),
      look("Chapter", "chapter"),
      volume.endsWith("Testament") && look(volume === "Old Testament" ? "Hebrew" : "Greek", "interlinear"),
      links,
    ),
    detail,
  ];
}
