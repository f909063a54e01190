// The dialog of settings: citation style, theme and text size.

import { quotation, STYLES } from "./citing.js";
import { $, h } from "./dom.js";
import { on } from "./events.js";
import { banner } from "./messages.js";
import { change, fromNewerVersion, settings } from "./settings.js";

const SAMPLE = {
  id: "1Thess.5.17",
  reference: "1 Thessalonians 5:17",
  text: "Pray without ceasing.",
  version: "KJV",
  known: true,
};

function applyLooks() {
  Object.assign(document.documentElement.dataset, { theme: settings.theme, size: settings.size });
}

export function startPreferences() {
  for (const [name, style] of Object.entries(STYLES)) {
    const radio = h("input", {
      type: "radio",
      name: "style",
      checked: name === settings.style,
      onchange: () => change({ style: name }),
    });
    $("styles").append(h("label", null, radio, style.label, h("samp", null, quotation(SAMPLE, style, "."))));
  }
  for (const name of ["theme", "size"]) {
    $(name).value = settings[name];
    $(name).addEventListener("change", () => change({ [name]: $(name).value }));
  }
  $("show-settings").addEventListener("click", () => $("settings-dialog").showModal());
  if (fromNewerVersion)
    banner(
      "settings",
      "Your settings are from a newer Versewise, so the defaults are in use. Upgrade Versewise to have them back.",
    );
  on("settings", applyLooks);
  applyLooks();
}
