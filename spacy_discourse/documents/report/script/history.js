// Makes an edit, undoes it or redoes it, and has the page follow.

const done = [];
const undone = [];

// A state is a record, and the index of the unit that was being worked on.
function restore({ sheet, kind, paragraphs }, { record, index }) {
  sheet.record = record;
  for (const number of paragraphs) drawParagraph(sheet, kind, number);
  if (kind === EDUS) {
    updateSegmentedRow(sheet);
  } else {
    const argument = new Argument(sheet);
    drawOutline(argument);
    updateEssayRow(argument);
  }
  document.dispatchEvent(new Event("corrected"));
  return { sheet, kind, index };
}

// Each of these gives the place of the unit to go on with.
function makeEdit({ sheet, kind, index }, change) {
  const before = { record: sheet.record, index };
  const paragraphs = new Set(change.removed.map((unit) => sheet.paragraphOf(unit)));
  const step = { sheet, kind, paragraphs, before, after: edited(sheet, kind, change) };
  done.push(step);
  undone.length = 0;
  return restore(step, step.after);
}

function undoEdit() {
  const step = done.pop();
  undone.push(step);
  return restore(step, step.before);
}

function redoEdit() {
  const step = undone.pop();
  done.push(step);
  return restore(step, step.after);
}
