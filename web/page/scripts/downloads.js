// Hands the writer a file.

/** What every system accepts as a name. */
export const fileName = (name) =>
  [...name.replace(/[\p{C}<>:"/\\|?*…]+/gu, " ").trim()].slice(0, 80).join("") || "Draft";

export function saveAs(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Needs no server, so it works when nothing else does. A tag is escaped, to stay text wherever the file is shown. */
export function saveMarkdown(text, name) {
  saveAs(
    text.replace(/\\.|<(?=[a-z/!?])(?!https?:\/\/[^\s<>]*>)/gi, (found) => (found === "<" ? "\\<" : found)),
    `${fileName(name)}.md`,
  );
}
