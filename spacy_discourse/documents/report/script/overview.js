// Brings a text's row and the totals up to date, as summaries.py and overview.html first made them.

// A report on one text has no overview.
const rowOf = (sheet, table) =>
  document.querySelector(`table.${table} tr[data-number="${sheet.article.dataset.number}"]`);

function setFigure(row, title, value) {
  const cell = row.querySelector(`td[data-title="${title}"]:not([data-label])`);
  cell.dataset.value = value;
  cell.textContent = formatNumber(value);
}

function setVerdict(cell, argument) {
  const { label } = cell.dataset;
  const [verdict, runs] = [argument.verdict(label), argument.withLabel(label)];
  const isThesis = cell.classList.contains("place");
  let [text, value] = { found: ["✓", 0.9], "check this one": ["?", 0.5] }[verdict] ?? ["0", 0];
  if (verdict === "found" && runs.length) {
    value = isThesis ? argument.paragraphNumber(runs[0]) : runs.length;
    text = isThesis ? `paragraph ${value} of ${argument.paragraphs.length}` : formatNumber(value);
  } else if (isThesis) {
    text = verdict;
  }
  Object.assign(cell.dataset, { value, verdict });
  cell.title = `${label}: ${verdict}`;
  cell.firstChild.textContent = text;
}

function makeStrip({ sheet, runs }) {
  const parts = runs.map((run, index) => {
    const { css, code } = sheet.looks.get(run.label);
    const opens = index && sheet.paragraphOf(runs[index - 1]) !== sheet.paragraphOf(run);
    const style = `flex-grow: ${run.end - run.start};`;
    return make("i", { class: opens ? `${css} opens` : css, style, title: run.label }, code);
  });
  const names = runs.map((run) => run.label).join(", ");
  const css = runs.length > 25 ? "strip crowded" : "strip";
  return make("div", { class: css, role: "img", "aria-label": names }, parts);
}

function recount(section) {
  const cells = all("td[data-verdict]", section).map((cell) => ({ ...cell.dataset }));
  for (const tally of all("td[data-counts]", section)) {
    const { label, counts } = tally.dataset;
    const count = cells.filter((cell) => cell.label === label && cell.verdict === counts).length;
    tally.textContent = formatNumber(count);
    all(".bar i", tally.parentElement)[VERDICTS.indexOf(counts)].style.flexGrow = count;
  }
}

function updateEssayRow(argument) {
  const row = rowOf(argument.sheet, "essays");
  if (!row) return;
  row.querySelector(".strip").replaceWith(makeStrip(argument));
  for (const cell of all("td[data-label]", row)) setVerdict(cell, argument);
  setFigure(row, "Unsure", argument.runs.filter(isUnsure).length);
  recount(row.closest("section"));
}

function updateSegmentedRow(sheet) {
  const [row, edus] = [rowOf(sheet, "figures"), sheet.record.spans[EDUS]];
  if (!row) return;
  setFigure(row, "EDUs", edus.length);
  setFigure(row, "Embedded", edus.filter((edu) => edu.depth).length);
}
