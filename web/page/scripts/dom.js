// Builds elements. A string only ever becomes a text node, so markup in a draft, a verse or a name stays text.

export const $ = (id) => document.getElementById(id);

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.fine", {title: "…", onclick}, "text", child)`. False and empty children and attributes are left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** Makes `wanted` the children of `parent`. What can stay is not moved, and so keeps its focus. */
export function arrange(parent, wanted) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, n) => parent.children[n] === child || parent.insertBefore(child, parent.children[n] ?? null));
  if (focused && focused !== document.activeElement) {
    (focused.isConnected ? focused : parent.closest("[tabindex]"))?.focus({ preventScroll: true });
  }
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#i-${name}`);
  svg.append(use);
  return svg;
}

export const empty = (heading, line, ...rest) =>
  h("div.empty", null, heading && h("strong", null, heading), h("p", null, line), rest);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const joined = (items, between) => items.flatMap((item, n) => (n ? [between, item] : [item]));

export function opening(text, words) {
  const first = text
    .trim()
    .replace(/^[#>\s]+/, "")
    .split(/\s+/, words + 1);
  return (
    first
      .slice(0, words)
      .join(" ")
      .slice(0, 20 * words) + (first.length > words ? " …" : "")
  );
}
