// The token of a team's server: taken from the address or asked for, and remembered.

import { $ } from "./dom.js";
import { emit } from "./events.js";
import { banner, clearBanner } from "./messages.js";
import { change, settings } from "./settings.js";

let asked = false;

export const token = () => settings.token;

export function askForToken() {
  const ask = () => $("token-dialog").showModal();
  const text = "Passages need this server’s token. Your draft is kept without it.";
  banner("token", text, { actions: { "Enter the token": ask }, closable: false });
  if (asked) return;
  asked = true;
  $("token-fault").textContent = token() ? "The server did not accept that token." : "";
  ask();
}

export function startToken() {
  // After the #, a token reaches no log. It is taken out of the address, and so out of the history.
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given !== null) {
    if (/^[!-~]+$/.test(given)) change({ token: given });
    history.replaceState(null, "", location.pathname);
  }
  $("token-form").addEventListener("submit", (event) => {
    event.preventDefault();
    change({ token: $("token").value.trim() });
    $("token").value = "";
    $("token-dialog").close();
    clearBanner("token");
    asked = false;
    emit("online");
  });
}
