// Sorts an overview by the heading that was chosen.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

actions.sort = (button) => {
  const heading = button.closest("th");
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const keyed = Array.from(body.rows, (row) => [row.cells[heading.cellIndex].dataset.value, row]);
  keyed.sort((a, b) => sign * compare(a[0], b[0]));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
};
