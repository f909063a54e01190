// Keeps drafts in the browser, one under each key, so that no reload, second tab or full store loses a word.
//
// Each save has a revision, and names the one that it grew from. A save never lands on a revision that it has not
// seen: it becomes a draft of its own. What the lasting store refuses is held in this tab until there is room.

import { lasting, ofTab, parsed } from "./storage.js";

const KEY = "versewise.draft.";
const FORMAT = 1;
const held = new Map();

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const idsIn = (store) => store.keys().map(idOf).filter(Boolean);

export const idOf = (key) => (key?.startsWith(KEY) ? key.slice(KEY.length) : null);

export const blankDraft = () => ({
  format: FORMAT,
  id: newId(),
  revision: "",
  parent: "",
  updated: Date.now(),
  title: "",
  text: "",
  file: "",
  copy: false,
  hidden: [],
  ignored: [],
});

/** A damaged record is shown as it stands, since the words are still in it. */
export function decode(id, stored) {
  if (stored === null) return null;
  const record = parsed(stored);
  if (record?.format > FORMAT) return { ...blankDraft(), id, revision: "newer", newer: true };
  if (typeof record?.text !== "string") return { ...blankDraft(), id, title: "Recovered", text: stored };
  return { ...blankDraft(), ...record, id };
}

export const stored = (id) => decode(id, lasting.read(KEY + id));
export const read = (id) => held.get(id) ?? stored(id);
export const isHeld = (id) => held.has(id);
export const heldDrafts = () => [...held.values()];

/** The last changed comes first. */
export function allDrafts() {
  const drafts = [...new Set([...held.keys(), ...idsIn(lasting)])].map(read);
  return drafts.filter(Boolean).sort((a, b) => b.updated - a.updated);
}

export function save(draft) {
  const last = stored(draft.id);
  if (last && last.revision !== draft.revision) setApart(draft);
  const revised = { ...draft, parent: draft.revision, revision: newId() };
  if (lasting.write(KEY + draft.id, JSON.stringify(revised))) {
    Object.assign(draft, revised);
    release(draft.id);
  } else {
    held.set(draft.id, draft);
    ofTab.write(KEY + draft.id, JSON.stringify(draft));
  }
}

/** Makes `draft` a new one, and leaves its id to the version that another tab saved. */
export function setApart(draft) {
  release(draft.id);
  Object.assign(draft, { id: newId(), revision: "", copy: true });
}

export function remove(id) {
  release(id);
  lasting.remove(KEY + id);
}

export function saveHeld() {
  heldDrafts().forEach(save);
}

function release(id) {
  held.delete(id);
  ofTab.remove(KEY + id);
}

for (const id of idsIn(ofTab)) held.set(id, decode(id, ofTab.read(KEY + id)));
