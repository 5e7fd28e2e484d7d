"use strict";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const keyed = Array.from(body.rows, (row) => [row.cells[heading.cellIndex].dataset.value, row]);
  keyed.sort((a, b) => sign * compare(a[0], b[0]));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// A page that is handed to one student must show nothing of the others.
function printAlone(article) {
  const keys = article.dataset.keys.split(" ");
  const legends = Array.from(document.querySelectorAll("[data-key]"));
  const chosen = [document.body, article, ...legends.filter((x) => keys.includes(x.dataset.key))];
  const mark = (on) => chosen.forEach((element) => element.classList.toggle("alone", on));
  window.addEventListener("afterprint", () => mark(false), { once: true });
  mark(true);
  window.print();
}

for (const button of document.querySelectorAll("button.print")) button.hidden = false;

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.classList.contains("print")) printAlone(button.closest("article"));
  else if (button) sortBy(button.closest("th"));
});
