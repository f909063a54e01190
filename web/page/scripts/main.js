// Starts the parts of the page. The draft comes before anything that needs the server.

import { startDraftList } from "./draft-list.js";
import { startDrafts } from "./drafts.js";
import { focus, reveal, startEditor } from "./editor.js";
import { startFiles } from "./files.js";
import { startFilters } from "./filters.js";
import { startFindings } from "./findings.js";
import { startKeys } from "./keys.js";
import { loadLibrary } from "./library.js";
import { startLookup } from "./lookup.js";
import { startPanel } from "./panel.js";
import { startPreferences } from "./preferences.js";
import { startSuggestions } from "./suggestions.js";
import { startToken } from "./token.js";

startPreferences();
startToken();
startEditor();
startDrafts();
startDraftList();
startFiles();
startPanel();
startFilters();
startSuggestions();
startFindings();
startLookup();
startKeys();
loadLibrary();

// On a phone, focus would raise the keyboard over the page.
if (matchMedia("(pointer: fine)").matches) focus();
document.fonts.ready.then(reveal);
