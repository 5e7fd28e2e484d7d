// Each text's record, which is its line of JSONL, and questions about it.

const settings = JSON.parse(document.getElementById("settings").textContent);
const RUNS = "element_runs";
const EDUS = "edus";
// White space as Python knows it.
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

const openSheets = new Map();
const recordIn = (article) =>
  openSheets.get(article)?.record ?? JSON.parse(article.querySelector(".record").textContent);

// A text is read only when someone works on it, so that a thousand open at once.
function sheetOf(article) {
  if (!openSheets.has(article)) openSheets.set(article, new Sheet(article));
  return openSheets.get(article);
}

class Sheet {
  constructor(article) {
    this.article = article;
    // An edit makes a new record, so that undo can keep the old one.
    this.record = recordIn(article);
    // Offsets count code points, where JavaScript's strings count halves of an emoji.
    this.characters = Array.from(this.record.text);
    const looks = settings.looks.filter((look) => look.lang === this.record.lang);
    this.looks = new Map(looks.map((look) => [look.label, look]));
    // In the order in which they come in an essay.
    this.labels = Array.from(this.looks.keys()).filter((x) => this.record.labels?.includes(x));
  }

  textOf({ start, end }) {
    return this.characters.slice(start, end).join("");
  }

  trimmed({ start, end }) {
    while (start < end && SPACE.test(this.characters[start])) start += 1;
    while (start < end && SPACE.test(this.characters[end - 1])) end -= 1;
    return { start, end };
  }

  // Counted from 0.
  paragraphOf(unit) {
    const { paragraphs } = this.record;
    let [low, high] = [0, paragraphs.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (paragraphs[middle].end <= unit.start) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  roleOf(unit) {
    return this.looks.get(unit?.label)?.role;
  }

  viewOf(kind) {
    return this.article.querySelector(`.text[data-kind="${kind}"]`);
  }
}

const isUnsure = (unit) => typeof unit.score === "number" && unit.score < settings.unsure;
const overlaps = (a, b) => a.start < b.end && b.start < a.end;
const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
