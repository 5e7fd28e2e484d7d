// What an essay's elements add up to. It is documents/outline.py again, and a test holds them alike.

const VERDICTS = ["found", "check this one", "not found"];
const SUPPORT = ["rebuttal", "evidence", "elaboration"];

class Argument {
  constructor(sheet) {
    this.sheet = sheet;
    this.runs = sheet.record.spans[RUNS];
    this.argued = this.runs.filter((run) => sheet.roleOf(run) !== "other");
    const places = this.argued.map((run) => sheet.paragraphOf(run));
    const everywhere = new Set(this.runs.map((run) => sheet.paragraphOf(run)));
    this.paragraphs = Array.from(everywhere).filter((x) => places[0] <= x && x <= places.at(-1));
  }

  withLabel(label) {
    return this.runs.filter((run) => run.label === label);
  }

  withRole(role) {
    return this.runs.filter((run) => this.sheet.roleOf(run) === role);
  }

  sentencesOf(run) {
    return this.sheet.record.spans.elements.filter((sentence) => overlaps(sentence, run));
  }

  paragraphNumber(run) {
    return this.paragraphs.indexOf(this.sheet.paragraphOf(run)) + 1;
  }

  verdict(label) {
    const runs = this.withLabel(label);
    if (runs.some((run) => run.corrected)) return "found";
    const presence = new Map(Object.entries(this.sheet.record.presence ?? {}));
    const chance = presence.get(label) ?? (!runs.length ? 0 : runs.every(isUnsure) ? 0.5 : 1);
    if (chance >= settings.foundFrom) return "found";
    return chance < settings.notFoundBelow ? "not found" : "check this one";
  }

  hasDoubts() {
    const byMarks = (label) => (this.withLabel(label).length ? "found" : "not found");
    const labels = this.sheet.labels.filter((label) => this.sheet.roleOf({ label }) !== "other");
    return this.runs.some(isUnsure) || labels.some((label) => this.verdict(label) !== byMarks(label));
  }

  previews() {
    const { sheet, argued } = this;
    const [thesis] = this.withRole("thesis");
    const length = thesis && this.paragraphNumber(thesis) === 2 ? 2 : 1;
    const introduction = this.paragraphs.slice(0, -1).slice(0, length);
    const previews = [];
    let thesisParagraph;
    argued.forEach((run, index) => {
      const [role, paragraph] = [sheet.roleOf(run), sheet.paragraphOf(run)];
      if (role !== "claim") {
        thesisParagraph = role === "thesis" ? paragraph : undefined;
      } else if (thesisParagraph === paragraph || introduction.includes(paragraph)) {
        const [last, next] = [previews.at(-1), argued[index + 1]];
        const endsList = last && this.sentencesOf(last).at(-1) === this.sentencesOf(run)[0];
        const isBacked = SUPPORT.includes(sheet.roleOf(next)) && sheet.paragraphOf(next) === paragraph;
        if (endsList || !isBacked) previews.push(run);
      }
    });
    return previews;
  }

  points() {
    const points = [];
    const previews = new Set(this.previews());
    for (const run of this.runs) {
      const role = this.sheet.roleOf(run);
      if ((role === "claim" || role === "counterclaim") && !previews.has(run)) {
        points.push({ claim: run, support: [] });
      } else if (SUPPORT.includes(role)) {
        if (!points.length) points.push({ support: [] });
        points.at(-1).support.push(run);
      }
    }
    return points;
  }

  lack({ claim, support }) {
    const { sheet } = this;
    if (sheet.roleOf(claim) !== "counterclaim") {
      return support.length ? "" : "Support not found directly after it.";
    }
    const label = sheet.labels.find((label) => sheet.roleOf({ label }) === "rebuttal");
    if (!label || support.some((run) => sheet.roleOf(run) === "rebuttal")) return "";
    if (this.withRole("rebuttal").length || this.verdict(label) === "not found") {
      return "Its rebuttal was not found.";
    }
    return "It may have a rebuttal that is not marked: check this one.";
  }
}
