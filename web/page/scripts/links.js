// Addresses of a passage on sites that hold translations which can't be shipped.

const FOLDERS = {
  "Old Testament": "ot",
  "New Testament": "nt",
  "Book of Mormon": "bofm",
  "Doctrine and Covenants": "dc-testament",
  "Pearl of Great Price": "pgp",
};

/** Where the Gospel Library's name for a book is not its OSIS id in lower case. */
const SLUGS = {
  Exod: "ex",
  Hos: "hosea",
  Mic: "micah",
  Nah: "nahum",
  Phil: "philip",
  "1Thess": "1-thes",
  "2Thess": "2-thes",
  Phlm: "philem",
  Jas: "james",
  "1John": "1-jn",
  "2John": "2-jn",
  "3John": "3-jn",
  WofM: "w-of-m",
  JSM: "js-m",
  JSH: "js-h",
  AofF: "a-of-f",
};

function gospelLibrary(id, volume) {
  const [[book, chapter, verse], [, lastChapter, lastVerse] = []] = id.split("-").map((end) => end.split("."));
  const slug = SLUGS[book] ?? book.replace(/^\d/, "$&-").toLowerCase();
  const verses = verse ? `&id=p${verse}${lastChapter === chapter && lastVerse ? `-p${lastVerse}` : ""}#p${verse}` : "";
  return `https://www.churchofjesuschrist.org/study/scriptures/${FOLDERS[volume]}/${slug}/${chapter}?lang=eng${verses}`;
}

const gateway = (id, version) =>
  `https://www.biblegateway.com/passage/?${new URLSearchParams({ search: id, version })}`;

/** Pairs of a name and an address. */
export function linksTo(id, volume) {
  if (!FOLDERS[volume]) return [];
  const translations = volume.endsWith("Testament") ? ["NIV", "ESV"] : [];
  return [
    ...translations.map((version) => [version, gateway(id, version)]),
    ["Gospel Library", gospelLibrary(id, volume)],
  ];
}
