// The bar at the foot of the page: undo, the unsure spans and saving.

const statusLine = document.getElementById("status");
const hint = statusLine.textContent;
const unsureSpans = (scope) => all(".unit.unsure", scope);

// Goes on from the chosen span, or else from the text that is in sight, and wraps around.
function stepToUnsure(step) {
  const spans = unsureSpans(shownAlone() ?? document);
  const inSight = () => all("article").find((x) => x.getBoundingClientRect().bottom > 60);
  const from = chosen ? spanAt(chosen) : (document.activeElement.closest(".unit") ?? inSight());
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (step < 0) spans.reverse();
  const span = spans.find((other) => from?.compareDocumentPosition(other) & side) ?? spans[0];
  if (!span) return;
  choose(placeOf(span));
  span.scrollIntoView({ block: "center" });
}

function updateToolbar() {
  const count = unsureSpans(document).length;
  document.getElementById("unsure-count").textContent = `(${formatNumber(count)})`;
  buttonFor("previousUnsure").disabled = buttonFor("nextUnsure").disabled = !count;
  buttonFor("undo").disabled = !done.length;
  buttonFor("redo").disabled = !undone.length;
  buttonFor("save").classList.toggle("due", hasUnsavedWork());
  const calm = done.length ? "Saved as corrections.jsonl." : hint;
  statusLine.textContent = hasUnsavedWork() ? "Not saved yet." : calm;
}

Object.assign(actions, {
  previousUnsure: () => stepToUnsure(-1),
  nextUnsure: () => stepToUnsure(1),
  undo: () => choose(undoEdit()),
  redo: () => choose(redoEdit()),
  save() {
    saveCorrections();
    updateToolbar();
  },
});

document.addEventListener("corrected", updateToolbar);
updateToolbar();
document.body.classList.add("with-script");
