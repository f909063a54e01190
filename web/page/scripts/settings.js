// What the writer chose, remembered in the browser.

import { emit } from "./events.js";
import { lasting, parsed } from "./storage.js";

const KEY = "versewise.settings";
const FORMAT = 1;
const DEFAULTS = {
  library: "",
  served: "",
  translation: "",
  books: [],
  surprise: 0,
  style: "name",
  theme: "system",
  size: "medium",
  token: "",
};

const stored = () => parsed(lasting.read(KEY)) ?? {};
const fits = ([name, value]) => name in DEFAULTS && value?.constructor === DEFAULTS[name].constructor;

export const fromNewerVersion = stored().format > FORMAT;

export const settings = {
  ...DEFAULTS,
  ...(!fromNewerVersion && Object.fromEntries(Object.entries(stored()).filter(fits))),
};

/** Only what changed is written, so that two tabs don't undo each other's choices. */
export function change(changes) {
  Object.assign(settings, changes);
  if (!fromNewerVersion) lasting.write(KEY, JSON.stringify({ ...stored(), ...changes, format: FORMAT }));
  emit("settings", changes);
}
