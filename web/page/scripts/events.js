// How the parts of the page tell each other what happened.
//
//   edit {start, removed, added}   the draft's text changed      cursor     the cursor moved
//   draft                          another draft is open         settings   a setting changed, by name
//   library                        a library's contents came     online     the server is back
//   look {view, …}                 show this under Look up       shelf      the stored drafts changed

const listeners = new Map();

export function on(names, listener) {
  for (const name of names.split(" ")) listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

export function emit(name, detail) {
  for (const listener of listeners.get(name) ?? []) listener(detail);
}

/** Runs `work` once the calls pause for `delay`, and at the latest `longest` ms after the first. */
export function afterPause(work, longest = Infinity) {
  let timer, first;
  return (delay) => {
    first ??= Date.now();
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        first = null;
        work();
      },
      Math.min(delay, first + longest - Date.now()),
    );
  };
}
