// Puts a passage into the draft, or on the clipboard.

import { quotation, quoting, referring, STYLES } from "./citing.js";
import { h } from "./dom.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import { bookOf, versionOf } from "./library.js";
import { clearToast, toast } from "./messages.js";
import { makeRoomForDraft } from "./panel.js";
import { settings } from "./settings.js";

export const style = () => STYLES[settings.style] ?? STYLES.name;
export const citable = (passage) => ({
  ...passage,
  version: versionOf(passage),
  known: Boolean(bookOf(passage.id).volume),
});

export function isCited(passage) {
  const spellings = [STYLES.name, STYLES.short].map((each) =>
    each.cite(citable(passage)).replace(/[^\p{L}\d :–]/gu, "."),
  );
  return new RegExp(`(?<!\\d )(?:${spellings.join("|")})(?![\\d:])`).test(editor.text());
}

export function apply(edit, told) {
  makeRoomForDraft();
  editor.replace(edit);
  toast(told, editor.undo);
}

const insert = (plan, passage, told) =>
  apply(plan(editor.text(), editor.selection().end, citable(passage), style()), told);

export const insertQuotation = (passage) => insert(quoting, passage, `Quoted ${passage.reference}.`);
export const insertReference = (passage) => insert(referring, passage, `Cited ${passage.reference}.`);

export async function copy(passage) {
  const words = quotation(citable(passage), style().note ? STYLES.translation : style()).replace(/^> /, "");
  const copied = await navigator.clipboard?.writeText(words).then(
    () => true,
    () => false,
  );
  toast(
    copied || copyBySelecting(words)
      ? `Copied ${passage.reference}.`
      : "The browser refused. Select the text, and copy it.",
  );
}

/** A team's server without TLS gets no `navigator.clipboard`. */
function copyBySelecting(words) {
  const [focused, area] = [document.activeElement, document.body.appendChild(h("textarea.unseen", null, words))];
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused?.focus();
  return copied;
}

// After more typing, the toast's Undo would take back the typing.
on("edit", clearToast);
