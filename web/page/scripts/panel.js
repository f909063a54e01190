// The panel's tabs, and on a phone its size.

import { $ } from "./dom.js";
import { on } from "./events.js";

const TABS = ["passages", "findings", "lookup"];
const phone = matchMedia("(max-width: 46rem)");
/** A phone's keyboard leaves too little for both the draft and the passages. */
const cramped = matchMedia("(max-width: 46rem) and (max-height: 32rem)");

export const shownTab = () => TABS.find((name) => !$(name).hidden);

export function showTab(name) {
  for (const each of TABS) {
    $(each).hidden = each !== name;
    Object.assign($(`tab-${each}`), { ariaSelected: each === name, tabIndex: each === name ? 0 : -1 });
  }
  if (name === "lookup") resize("full");
  else if ($("panel").dataset.size !== "half") resize("half");
}

export function makeRoomForDraft() {
  if ($("panel").dataset.size === "full") resize("half");
}

export function resize(size) {
  $("panel").dataset.size = size;
  $("resize-panel").ariaLabel = { folded: "Show the passages", half: "Fold the passages away", full: "Show the draft" }[
    size
  ];
}

function moveAmongTabs(event) {
  const at = TABS.indexOf(shownTab());
  const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  showTab(TABS.at(next % TABS.length));
  $(`tab-${shownTab()}`).focus();
}

export function startPanel() {
  for (const name of TABS) {
    $(`tab-${name}`).addEventListener("click", () => {
      const again = name === shownTab() && $("panel").dataset.size === "half";
      showTab(name);
      if (again) resize("full");
      if (name === "lookup" && !phone.matches) $("query").focus();
    });
    $(`tab-${name}`).addEventListener("keydown", moveAmongTabs);
  }
  $("resize-panel").addEventListener("click", () => resize($("panel").dataset.size === "half" ? "folded" : "half"));
  $("show-filters").addEventListener("click", () => {
    if ($("panel").dataset.size === "folded") resize("half");
    $("show-filters").ariaExpanded = $("filters").classList.toggle("open");
  });
  on("draft", makeRoomForDraft);
  let foldedForTyping = false;
  cramped.addEventListener("change", () => {
    const typing = cramped.matches && !$("panel").contains(document.activeElement);
    if (typing || foldedForTyping) resize(typing ? "folded" : "half");
    foldedForTyping = typing;
  });
}
