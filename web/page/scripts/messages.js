// Tells the writer things: a banner stays until its cause is gone, and a toast passes.

import { $, fill, h, icon } from "./dom.js";

const TOAST_MS = 7000;
const banners = new Map();
let toastTimer;

/** `actions` maps a button's label to what it does. A banner replaces the last one of its name. */
export function banner(name, text, { actions = {}, warning = true, closable = true } = {}) {
  if (!closable && banners.get(name)?.firstChild.textContent === text) return;
  clearBanner(name);
  const element = h(
    warning ? "div.banner.warning" : "div.banner",
    null,
    h("p", null, text),
    Object.entries(actions).map(([label, onclick]) => h("button", { onclick }, label)),
    closable && h("button.quiet.icon", { "aria-label": "Dismiss", onclick: () => clearBanner(name) }, icon("close")),
  );
  banners.set(name, element);
  $("banners").append(element);
}

export function clearBanner(name) {
  banners.get(name)?.remove();
  banners.delete(name);
}

export function toast(text, undo) {
  const undoOnce = () => {
    clearToast();
    undo();
  };
  fill($("toast"), h("span", null, text), undo && h("button.link", { onclick: undoOnce }, "Undo"));
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
  speak(text);
}

export function clearToast() {
  $("toast").hidden = true;
}

/** For a screen reader alone. */
export function speak(text) {
  $("spoken").textContent = text;
}
