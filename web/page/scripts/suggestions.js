// The passages for the paragraph at the cursor.

import { card } from "./card.js";
import { $, arrange, counted, empty, fill, h, opening } from "./dom.js";
import { draft, update } from "./drafts.js";
import * as editor from "./editor.js";
import { afterPause, on } from "./events.js";
import { contents, library, recommend } from "./library.js";
import { speak, toast } from "./messages.js";
import { newestOnly, plainly } from "./server.js";

const [TYPING_MS, MOVING_MS, LONGEST_WAIT_MS] = [450, 100, 2500];
const [PAGE, MOST, LONGEST_SUBJECT, REMEMBERED] = [8, 200, 6000, 40];

const newest = newestOnly();
const answers = new Map();
let items = new Map();
let [asked, wanted, shownStart] = ["", PAGE, null];

function refresh() {
  if (!contents) return;
  const subject = editor.subject();
  if (subject.start !== shownStart) wanted = PAGE;
  const text = subject.text.slice(0, LONGEST_SUBJECT);
  const top = Math.min(wanted + draft.hidden.length, MOST);
  const key = JSON.stringify([text, top, library()]);
  if (key === asked) return;
  asked = key;
  $("suggestions").ariaBusy = true;
  const ask = (signal) => (/[\p{L}\p{N}]/u.test(text) ? (answers.get(key) ?? recommend(text, top, signal)) : null);
  newest(ask, (found) => (found ? show(subject, remember(key, found)) : showNothing()), fail);
}

function remember(key, found) {
  answers.set(key, found);
  if (answers.size > REMEMBERED) answers.delete(answers.keys().next().value);
  return found;
}

/** Each half-typed word may bring one. Above the list, it would make the passages jump. */
const isSpelling = (notice) => notice.startsWith("Read “");

function show(subject, found) {
  const isHidden = (passage) => passage.verses.some((verse) => draft.hidden.includes(verse.id));
  const results = found.results.filter((result) => !isHidden(result));
  const hidden = found.results.length - results.length;
  place([...found.passages, ...results.slice(0, wanted)]);
  fill(
    $("passages-head"),
    h("p.for", null, subject.selected ? "For the selection " : "For ", h("q", null, opening(subject.text, 14))),
    found.notices.filter((notice) => !isSpelling(notice)).map((notice) => h("p.notice", null, plainly(notice))),
  );
  fill(
    $("passages-foot"),
    results.length >= wanted &&
      found.results.length < MOST &&
      h("button.quiet", { onclick: showMore }, "More passages"),
    found.notices.filter(isSpelling).map((notice) => h("p.fine", null, notice)),
    hidden > 0 && h("button.quiet", { onclick: () => setHidden([]) }, `Show ${hidden} hidden`),
  );
  // A screen reader hears of a new paragraph's passages once, and is left in peace while the paragraph is typed.
  if (subject.start !== shownStart) {
    $("passages").scrollTop = 0;
    if (results.length)
      speak(`${counted(Math.min(results.length, wanted), "passage")}. The first is ${results[0].reference}.`);
  }
  shownStart = subject.start;
}

function place(passages) {
  const keyed = passages.map((passage) => {
    const key = `${contents.name} ${passage.id} ${passage.translation}`;
    items.get(key)?.update(passage);
    return [key, items.get(key) ?? card(passage, { hide: "score" in passage && hide })];
  });
  items = new Map(keyed);
  arrange($("suggestions"), [...items.values()]);
  $("suggestions").ariaBusy = false;
}

function showNothing(
  line = "They follow your cursor from one paragraph to the next. Select a few words to ask about those alone.",
  heading = "Passages appear here",
) {
  place([]);
  shownStart = null;
  fill($("passages-head"));
  fill($("passages-foot"), empty(heading, line));
}

function fail(error) {
  asked = "";
  $("suggestions").ariaBusy = false;
  if (error.told) return;
  // The first words of a paragraph are often only "And so the". That is no fault.
  if (/only stop words|holds no words/.test(error.message))
    return showNothing("A word or two more, and they will come.");
  showNothing(error.message, "No passages");
  if (error.status !== 400) $("passages-foot").firstChild.append(h("button", { onclick: refresh }, "Try again"));
}

function showMore() {
  wanted += PAGE;
  refresh();
}

function hide(passage) {
  const before = draft.hidden;
  const item = document.activeElement.closest("#suggestions > li");
  (item?.nextElementSibling ?? item?.previousElementSibling)?.firstChild.focus({ preventScroll: true });
  setHidden([...new Set([...before, ...passage.verses.map((verse) => verse.id)])]);
  toast(`${passage.reference} is hidden in this draft.`, () => setHidden(before));
}

function setHidden(hidden) {
  update({ hidden });
  asked = "";
  refresh();
}

export function startSuggestions() {
  const soon = afterPause(refresh, LONGEST_WAIT_MS);
  showNothing();
  on("edit", () => soon(TYPING_MS));
  on("cursor settings", () => soon(MOVING_MS));
  on("library", () => answers.clear());
  on("draft library", () => {
    [asked, shownStart] = ["", null];
    soon(0);
  });
}
