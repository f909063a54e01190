// The keyboard's ways around the page, and how dialogs close.

import { $ } from "./dom.js";
import * as editor from "./editor.js";
import { chooseDocument, showExport } from "./files.js";
import { makeRoomForDraft, shownTab, showTab } from "./panel.js";

const APPLE = /Mac|iP/.test(navigator.platform);

const COMMANDS = {
  enter() {
    showTab(shownTab());
    ($(shownTab()).querySelector(".card.active") ?? $(shownTab()).querySelector(".card") ?? $(shownTab())).focus();
  },
  k() {
    showTab("lookup");
    $("query").focus();
    $("query").select();
  },
  o: chooseDocument,
  s: showExport,
};

function backToDraft() {
  makeRoomForDraft();
  editor.focus();
}

/** Letters act only within a card, where they can't be typing. */
function inCard(card, key) {
  const cards = [...card.closest(".view").querySelectorAll(".card")];
  const step = { arrowdown: 1, arrowup: -1 }[key];
  if (step) return () => cards[cards.indexOf(card) + step]?.focus();
  const button = [...card.querySelectorAll("[aria-keyshortcuts]")].find(
    (each) => each.ariaKeyShortcuts.toLowerCase() === key,
  );
  return button && (() => button.click());
}

function actionFor(event) {
  const key = event.key?.toLowerCase();
  if (event.isComposing || event.altKey || event.shiftKey || document.querySelector("dialog[open]")) return null;
  if (event.metaKey || event.ctrlKey) {
    if (!(APPLE ? event.metaKey : event.ctrlKey)) return null;
    // Undo should reach the draft from a button too.
    return key === "z" && !event.target.matches("input, textarea") ? editor.undo : COMMANDS[key];
  }
  if (key === "escape") return backToDraft;
  const card = event.target.closest?.(".card");
  return card && inCard(card, key);
}

export function startKeys() {
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const box = dialog.getBoundingClientRect();
      const outside = target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
      if (outside || target.closest("[data-close]")) dialog.close();
    });
  }
  if (APPLE) for (const key of document.querySelectorAll("[data-command]")) key.textContent = "⌘";
}
