// Opens a chosen or dropped document, and exports the draft.

import { $ } from "./dom.js";
import { fileName, saveAs, saveMarkdown } from "./downloads.js";
import { addDraft, asMarkdown, draft, nameOf } from "./drafts.js";
import * as editor from "./editor.js";
import { library } from "./library.js";
import { banner, clearBanner, toast } from "./messages.js";
import { postRaw, upload } from "./server.js";

const DOCUMENTS = ".docx,.odt,.pdf,.md,.markdown,.txt,.html,.htm,.epub";
const LARGEST_MB = 32;

/** Shows that `work` is under way, and why it failed if it does. */
async function attempt(doing, work) {
  clearBanner("file");
  const slow = setTimeout(() => banner("working", `${doing} …`, { warning: false, closable: false }), 300);
  try {
    await work();
  } catch (error) {
    banner("file", `${doing} failed. ${error.message}`);
  } finally {
    clearTimeout(slow);
    clearBanner("working");
  }
}

/** A copy of its bytes: a browser refuses to read a file again once it has changed on disk. */
async function contentOf(file) {
  if (file.size > LARGEST_MB << 20)
    throw new Error(`It is over the limit of ${LARGEST_MB} MB. Split it, or take out its pictures.`);
  return new Blob([await file.arrayBuffer()]);
}

const openFile = (file) =>
  attempt(`Opening ${file.name}`, async () => {
    const content = await contentOf(file);
    const { title, text } = await (await upload("open", { name: file.name }, content)).json();
    addDraft({ title, text, file: file.name });
    editor.focus();
    clearBanner("opened");
    if (!/\.docx$/i.test(file.name)) return toast(`Opened ${file.name} as a new draft.`);
    const get = () => attempt(`Commenting on ${file.name}`, () => comment(content, file.name));
    const offer = `You can have ${file.name} back, with suggestions and findings as comments.`;
    banner("opened", offer, { actions: { "Get the commented copy": get }, warning: false });
  });

async function comment(content, name) {
  const { name: chosen, translation, within, surprise } = library();
  const reply = await upload(
    "comments",
    { name, library: chosen, translation, within: within.join(), surprise },
    content,
  );
  hand(await reply.blob(), `${fileName(name.replace(/\.docx$/i, ""))} with comments.docx`);
}

function hand(content, name) {
  saveAs(content, name);
  toast(`Downloaded ${name}.`);
}

const asWord = async () => (await postRaw("export", { text: asMarkdown(draft), format: "docx" })).blob();

const EXPORTS = {
  "export-word": async (name) => hand(await asWord(), `${name}.docx`),
  "export-markdown": (name) => saveMarkdown(asMarkdown(draft), name),
  "export-comments": async (name) => comment(await asWord(), `${name}.docx`),
};

function choose(accept, use) {
  Object.assign($("file"), { accept, value: "", onchange: () => takeChosen(use) }).click();
}

function takeChosen(use) {
  const [file] = $("file").files;
  $("file").onchange = () => takeChosen(openFile);
  if (file) use(file);
}

export const chooseDocument = () => choose(DOCUMENTS, openFile);

export function showExport() {
  for (const id of Object.keys(EXPORTS)) $(id).disabled = !draft.text.trim();
  $("export-dialog").showModal();
}

function watchDrops() {
  const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");
  let leaving;
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    $("drop").hidden = false;
    clearTimeout(leaving);
    leaving = setTimeout(() => ($("drop").hidden = true), 600);
  });
  addEventListener("drop", async (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    $("drop").hidden = true;
    for (const file of [...event.dataTransfer.files]) await openFile(file);
  });
}

export function startFiles() {
  $("file").onchange = () => takeChosen(openFile);
  for (const id of ["open-file", "welcome-open"]) $(id).addEventListener("click", chooseDocument);
  $("show-export").addEventListener("click", showExport);
  for (const [id, work] of Object.entries(EXPORTS)) {
    $(id).addEventListener("click", () => {
      $("export-dialog").close();
      attempt("Exporting the draft", () => work(fileName(nameOf(draft))));
    });
  }
  $("comment-original").addEventListener("click", () => {
    $("export-dialog").close();
    choose(".docx", (file) =>
      attempt(`Commenting on ${file.name}`, async () => comment(await contentOf(file), file.name)),
    );
  });
  watchDrops();
}
