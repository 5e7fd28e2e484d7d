// Draws an edited paragraph again, as marking.py first drew it.

const marksOf = (unit) => (unit.corrected ? " own" : isUnsure(unit) ? " unsure" : "");

function describe({ label, score, corrected }) {
  if (corrected) return `${label}, set by a reader`;
  return typeof score === "number" ? `${label}, ${Math.floor(100 * score + 0.5)}% sure` : label;
}

function makeUnit(sheet, kind, unit) {
  if (kind === EDUS) {
    const nesting = unit.depth ? ` embedded depth${2 - (unit.depth % 2)}` : "";
    return make("span", { class: `unit edu${nesting}${marksOf(unit)}`, tabindex: 0 });
  }
  const look = sheet.looks.get(unit.label);
  return make("span", {
    class: `unit run ${look.css}${marksOf(unit)}`,
    "data-name": look.name,
    title: describe(unit),
    role: "button",
    tabindex: 0,
  });
}

function drawParagraph(sheet, kind, number) {
  const view = sheet.viewOf(kind);
  const paragraph = sheet.record.paragraphs[number];
  const open = [{ element: view.children[number], end: paragraph.end }];
  let position = paragraph.start;
  const writeUpTo = (end) => {
    if (position < end) open.at(-1).element.append(sheet.textOf({ start: position, end }));
    position = Math.max(position, end);
  };
  const closeUpTo = (offset) => {
    for (; open.length && open.at(-1).end <= offset; open.pop()) writeUpTo(open.at(-1).end);
  };
  open[0].element.replaceChildren();
  for (const unit of sheet.record.spans[kind]) {
    if (sheet.paragraphOf(unit) !== number || unit.start >= paragraph.end) continue;
    closeUpTo(unit.start);
    writeUpTo(unit.start);
    const element = open.at(-1).element.appendChild(makeUnit(sheet, kind, unit));
    open.push({ element, end: Math.min(unit.end, open.at(-1).end) });
  }
  closeUpTo(paragraph.end);
  if (kind === EDUS) all(".unit", view).forEach((box, index) => (box.dataset.name = index + 1));
}
