// The Look up tab: a search, a passage, its chapter, what is related to it, and its original words.

import { cards } from "./card.js";
import { $, empty, fill, h } from "./dom.js";
import { emit, on } from "./events.js";
import { askIn, bookOf, contents, library, recommend, versionOf } from "./library.js";
import { speak } from "./messages.js";
import { shownTab, showTab } from "./panel.js";
import { newestOnly, plainly } from "./server.js";
import { running } from "./verses.js";
import { concordance, interlinear } from "./words.js";

const TOP = 12;
const ORIGINAL = /^(?:[GH]\d+[a-z]?|[\p{sc=Greek}\p{sc=Hebrew}\p{M}]+)$/iu;
const IDEAS = ["forgiving an enemy", "Psalm 23", "the one where the donkey talks"];

const newest = newestOnly();
/** The views that led here. The last is shown. */
let trail = [];
let [cameFrom, shownWith] = [null, ""];

const head = (title, notices = [], ...rest) =>
  h(
    "div.view-head",
    null,
    h("h3", null, title),
    rest,
    notices.map((notice) => h("p.notice", null, plainly(notice))),
  );
const section = (title, passages) => passages.length > 0 && [h("h3.section", null, title), cards(passages)];

const VIEWS = {
  async search({ query }, signal) {
    // A reference is shown at once. Finding what is like a whole chapter takes seconds, and Related does it on demand.
    const named = /\d$/.test(query) && (await VIEWS.passage({ id: query }, signal).catch(() => null));
    if (named) return named;
    const found = await recommend(query, TOP, signal);
    const word = contents.tagged.length > 0 && /^\p{L}+$/u.test(query);
    const originals =
      word &&
      h(
        "p",
        null,
        h(
          "button.link",
          { onclick: () => emit("look", { view: "concordance", query }) },
          "The Greek and Hebrew behind this word",
        ),
      );
    if (!found.passages.length)
      return [head(`Passages for “${query}”`, found.notices, originals), cards(found.results)];
    return [
      found.notices.length > 0 && head(query, found.notices),
      cards(found.passages),
      section("Passages like it", found.results),
    ];
  },

  async passage({ id }, signal) {
    return cards((await askIn("show", { reference: id }, signal)).passages);
  },

  async related({ id, reference }, signal) {
    const { results, notices } = await askIn("related", { reference: id, top: TOP, within: library().within }, signal);
    return [
      head(`Related to ${reference}`, notices),
      results.length ? cards(results) : empty("", "Nothing is related to it in these books."),
    ];
  },

  async chapter({ id }, signal) {
    const [[book, number, first], [, lastChapter, last] = []] = id.split("-").map((end) => end.split("."));
    const [chapter] = (await askIn("show", { reference: `${book}.${number}` }, signal)).passages;
    const until = !last ? +first : lastChapter === number ? +last : Infinity;
    const kind = (verse) =>
      +verse.id.split(".")[2] >= +first && +verse.id.split(".")[2] <= until ? "chosen" : "plain";
    const text = h("div.scripture", null, running(chapter.verses, { kind }));
    const title = h("header", null, h("h3", null, chapter.reference), h("span.tag", null, versionOf(chapter)));
    const turn = (step, label) =>
      h("button.quiet", { onclick: () => emit("look", { view: "chapter", id: `${book}.${+number + step}` }) }, label);
    const turns = h(
      "p.view-foot",
      null,
      +number > 1 && turn(-1, "Previous chapter"),
      +number < bookOf(id).chapters && turn(1, "Next chapter"),
    );
    return [h("article.card", { tabindex: -1, "aria-label": chapter.reference }, title, text), turns];
  },

  interlinear,
  concordance,
};

function showIdeas() {
  const ideas = [...IDEAS, ...(contents?.tagged.length ? ["G26"] : [])];
  const chips = h(
    "p.row.chips",
    null,
    ideas.map((idea) => h("button", { onclick: () => search(idea) }, idea)),
  );
  fill($("found"), empty("Look something up", "A topic, a reference, or a line that you half remember.", chips));
}

/** A view that is loaded `again`, for another library, leaves what is being typed in the box. */
function load(moveFocus, again = false) {
  const wanted = trail.at(-1);
  shownWith = JSON.stringify(library());
  $("back").hidden = trail.length < 2 && !cameFrom;
  if (!again) $("query").value = wanted?.query ?? "";
  $("found").ariaBusy = true;
  const show = (content) => {
    $("found").ariaBusy = false;
    if (!content) return showIdeas();
    fill($("found"), content);
    $("lookup").scrollTop = 0;
    $("found").querySelector(".chosen")?.scrollIntoView({ block: "center" });
    if (!$("lookup").hidden) speak($("found").querySelector("h3, .empty")?.textContent ?? "");
  };
  if (moveFocus) $("found").focus({ preventScroll: true });
  newest(
    (signal) => wanted && VIEWS[wanted.view](wanted, signal),
    show,
    (error) => show(empty("Nothing to show", error.message)),
  );
}

function look(wanted, moveFocus = true) {
  if (shownTab() !== "lookup") {
    [trail, cameFrom] = [[], { tab: shownTab(), focus: document.activeElement, scroll: $(shownTab()).scrollTop }];
    fill($("found"), empty("", "Looking …"));
    showTab("lookup");
  }
  trail.push(wanted);
  load(moveFocus);
}

function search(query, moveFocus) {
  if (query) look({ view: ORIGINAL.test(query) ? "concordance" : "search", query }, moveFocus);
}

function back() {
  trail.pop();
  const leaving = !trail.length && cameFrom;
  if (leaving) cameFrom = null;
  load(!leaving);
  if (!leaving) return;
  showTab(leaving.tab);
  $(leaving.tab).scrollTop = leaving.scroll;
  leaving.focus.focus({ preventScroll: true });
}

export function startLookup() {
  $("search").addEventListener("submit", (event) => {
    event.preventDefault();
    search($("query").value.trim(), false);
  });
  $("back").addEventListener("click", back);
  on("look", (wanted) => look(wanted));
  on("library settings", () => JSON.stringify(library()) === shownWith || load(false, true));
  showIdeas();
}
