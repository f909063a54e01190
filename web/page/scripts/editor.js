// The draft's text area. A plain one has the browser's own undo, spelling, dictation and screen reading.

import { $ } from "./dom.js";
import { emit } from "./events.js";
import { boxAt, draw, markCurrent } from "./mirror.js";
import { editBetween, thoughtAt } from "./paragraphs.js";

const MARGIN = 72;
const area = $("draft");
let [known, marks, place] = ["", [], ""];

export const text = () => known;
export const selection = () => ({ start: area.selectionStart, end: area.selectionEnd });
export const focus = () => area.focus({ preventScroll: true });

/** What passages are sought for: the selected words, or else the paragraph at the cursor. */
export function subject() {
  const { start, end } = selection();
  const selected = /\p{L}{3}/u.test(known.slice(start, end));
  const span = selected ? { start, end } : thoughtAt(known, end);
  return { ...span, selected, text: known.slice(span.start, span.end).trim() };
}

/** Takes in what another tab wrote, and leaves the cursor and the view where they are. */
export function follow(words) {
  const { start, end } = selection();
  area.value = words;
  area.setSelectionRange(start, end);
  takeIn();
}

export function load(words, cursor) {
  area.value = words;
  [known, marks] = [area.value, []];
  area.setSelectionRange(cursor, cursor);
  draw(known, subject(), marks);
  $("scroller").scrollTop = 0;
  reveal();
}

export function mark(spans) {
  if (!spans.length && !marks.length) return;
  marks = spans;
  draw(known, subject(), marks);
}

export function select(start, end = start) {
  focus();
  area.setSelectionRange(start, end);
  noticeCursor();
  reveal();
}

/** One step of the browser's own undo history, which `execCommand` alone can add to. */
export function replace({ start, end, words }) {
  focus();
  // Moving the selection ends a run of typing, which undo would otherwise take back with this.
  area.setSelectionRange(0, start ? 0 : 1);
  area.setSelectionRange(start, end);
  if (!document.execCommand("insertText", false, words)) {
    area.setRangeText(words, start, end, "end");
    noticeEdit();
  }
  reveal();
}

export function undo() {
  focus();
  document.execCommand("undo");
  select(area.selectionEnd);
}

export function reveal() {
  const [box, view] = [boxAt(area.selectionEnd), $("scroller").getBoundingClientRect()];
  const margin = Math.min(MARGIN, view.height / 4);
  if (box.top < view.top + margin || box.bottom > view.bottom - margin) {
    $("scroller").scrollTop += box.top - view.top - view.height / 2;
  }
}

function takeIn() {
  const edit = editBetween(known, area.value);
  known = area.value;
  draw(known, subject(), marks);
  emit("edit", edit);
  return edit;
}

function noticeEdit() {
  const edit = takeIn();
  // A long paste scrolls the area itself before the mirror has grown.
  area.scrollTop = 0;
  if (edit.added > 1) reveal();
  place = `${area.selectionStart} ${area.selectionEnd}`;
}

function noticeCursor() {
  const now = `${area.selectionStart} ${area.selectionEnd}`;
  if (now === place || area.value !== known) return;
  place = now;
  markCurrent(subject());
  emit("cursor");
}

export function startEditor() {
  area.addEventListener("input", noticeEdit);
  document.addEventListener("selectionchange", noticeCursor);
  for (const name of ["keyup", "pointerup"]) area.addEventListener(name, noticeCursor);
}
