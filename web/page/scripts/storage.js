// The browser's two stores, as things that never throw: a store may be full, or forbidden.

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

function store(name) {
  return {
    keys: () => attempt(() => Object.keys(window[name]), []),
    read: (key) => attempt(() => window[name].getItem(key), null),
    remove: (key) => attempt(() => window[name].removeItem(key)),
    /** Whether it was written. */
    write: (key, value) => attempt(() => window[name].setItem(key, value) ?? true, false),
  };
}

/** Shared by all tabs, and kept. */
export const lasting = store("localStorage");

/** This tab's own. It outlives a reload, and has a quota of its own. */
export const ofTab = store("sessionStorage");

export const parsed = (text) => attempt(() => JSON.parse(text), null);
