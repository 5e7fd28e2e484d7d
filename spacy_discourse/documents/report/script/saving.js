// Downloads every text's record as JSONL, and guards work that is not yet saved.

let lastSavedStep;
const hasUnsavedWork = () => done.at(-1) !== lastSavedStep;

function asLine(record) {
  // JSON allows these in a string, but many readers of lines break at them.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(record).replace(/[\x85\u2028\u2029]/g, escaped)}\n`;
}

function saveCorrections() {
  const lines = all("article").map((article) => asLine({ ...recordIn(article), corrected: true }));
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  make("a", { href, download: "corrections.jsonl" }).click();
  lastSavedStep = done.at(-1);
}

window.addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});
