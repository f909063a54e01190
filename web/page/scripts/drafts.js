// The open draft: saves each change as it is made, and follows what other tabs do to it.

import { $, counted, opening } from "./dom.js";
import { saveMarkdown } from "./downloads.js";
import * as editor from "./editor.js";
import { afterPause, emit, on } from "./events.js";
import { banner, clearBanner, clearToast } from "./messages.js";
import * as shelf from "./shelf.js";
import { ofTab } from "./storage.js";

const PLACE = "versewise.place";
const WORTH_KEEPING = 2000;

export let draft = shelf.blankDraft();
let askedToPersist = false;

export const wordsIn = (text) => text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;
export const nameOf = (each) =>
  (each.title.trim() || each.file.replace(/\.\w+$/, "") || opening(each.text, 6) || "Untitled") +
  (each.copy ? " (copy)" : "");
export const asMarkdown = (each) => `${each.title.trim() && `# ${each.title.trim()}\n\n`}${each.text.trimEnd()}\n`;

export function openDraft(next, cursor = 0) {
  draft = next;
  clearToast();
  clearBanner("tabs");
  editor.load(draft.text, cursor);
  showTitle();
  keepPlace();
  emit("draft");
}

/** A draft with nothing in it is not saved. */
export function addDraft(fields = {}, cursor = 0) {
  openDraft({ ...shelf.blankDraft(), ...fields }, cursor);
  if (draft.text || draft.title) update({});
}

export function update(changes) {
  const { id } = draft;
  shelf.save(Object.assign(draft, changes, { updated: Date.now() }));
  if (draft.id !== id) tellOfCopy();
  // A browser may clear a site's data by itself, unless it is asked not to. Some put the question to the writer.
  if (draft.text.length > WORTH_KEEPING) askedToPersist ||= navigator.storage?.persist?.();
  keepPlace();
  showSafety();
}

/** For after anything that may have made room. */
export function tryHeldAgain() {
  shelf.saveHeld();
  keepPlace();
  showSafety();
}

function showTitle() {
  $("title").value = draft.title;
  $("title").placeholder = draft.file.replace(/\.\w+$/, "") || "Untitled";
  fitTitle();
  showSafety();
}

function fitTitle() {
  $("title").style.height = "0";
  $("title").style.height = `${$("title").scrollHeight}px`;
}

function keepPlace() {
  ofTab.write(PLACE, `${draft.id} ${editor.selection().end}`);
}

const showStatus = afterPause(() => {
  const state = shelf.isHeld(draft.id) ? "Not saved" : "Saved";
  $("saved").textContent = draft.text ? `${counted(wordsIn(draft.text), "word")} · ${state}` : "";
  $("saved").classList.toggle("fault", shelf.isHeld(draft.id));
  document.title = draft.text || draft.title ? `${nameOf(draft)} · Versewise` : "Versewise";
}, 1000);

function showSafety() {
  showStatus(150);
  $("welcome").hidden = Boolean(draft.text || draft.title || shelf.allDrafts().length);
  const held = shelf.heldDrafts();
  if (!held.length) return clearBanner("storage");
  const which =
    held.length === 1 && held[0].id === draft.id
      ? "Your latest words are"
      : `Changes to ${counted(held.length, "draft")} are`;
  const text = `The browser’s storage is full or turned off. ${which} held only in this tab. Download them, or delete an old draft to make room.`;
  const download = () => shelf.heldDrafts().forEach((each) => saveMarkdown(asMarkdown(each), nameOf(each)));
  banner("storage", text, { actions: { Download: download }, closable: false });
}

function tellOfCopy() {
  banner(
    "tabs",
    "This draft was also changed in another tab. Both versions are kept under Drafts, and this one is the copy.",
  );
}

function followOtherTab({ key, oldValue }) {
  if (key === null || shelf.idOf(key) === draft.id) {
    const theirs = shelf.stored(draft.id);
    if (shelf.isHeld(draft.id) || theirs?.revision === draft.revision) {
      // Nothing new, or this tab has words of its own, which the next save sets apart.
    } else if (!theirs) {
      const keep = () => (update({}), clearBanner("tabs"));
      if (draft.text) banner("tabs", "This draft was deleted in another tab.", { actions: { "Keep it": keep } });
    } else if (theirs.newer || overwroteOurs(theirs, shelf.decode(draft.id, oldValue))) {
      update({});
    } else {
      draft = theirs;
      if (editor.text() !== draft.text) editor.follow(draft.text);
      showTitle();
    }
  }
  if (shelf.heldDrafts().length) tryHeldAgain();
  emit("shelf");
}

/** Two tabs can save in the same instant, each before it hears of the other. */
const overwroteOurs = (theirs, before) =>
  before?.revision === draft.revision && theirs.parent === draft.parent && theirs.text !== draft.text;

export function startDrafts() {
  const [id, cursor] = (ofTab.read(PLACE) ?? "").split(" ");
  const all = shelf.allDrafts();
  const readable = all.filter((each) => !each.newer);
  if (readable.length < all.length) {
    banner(
      "newer",
      "Some drafts are from a newer Versewise, and are left as they are. Upgrade Versewise to open them.",
    );
  }
  const last = readable.find((each) => each.id === id);
  openDraft(last ?? readable[0] ?? draft, last ? Number(cursor) : 0);
  tryHeldAgain();

  on("edit", () => editor.text() === draft.text || update({ text: editor.text() }));
  on("cursor", keepPlace);
  on("settings", fitTitle);
  $("title").addEventListener("input", () => {
    update({ title: $("title").value.replaceAll("\n", " "), copy: false });
    fitTitle();
  });
  $("title").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    editor.focus();
  });
  document.fonts.addEventListener("loadingdone", fitTitle);
  addEventListener("resize", fitTitle);
  addEventListener("storage", followOtherTab);
  addEventListener("beforeunload", (event) => shelf.heldDrafts().length && event.preventDefault());
}
