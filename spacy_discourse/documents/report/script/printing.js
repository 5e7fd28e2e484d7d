// Shows one text alone, to print it for its writer.
// Browsers differ in when they print and when they say so. So the others stay hidden, on the
// screen too, until the reader asks for them.

const reportTitle = document.title;
const shownAlone = () => document.querySelector("article.alone");

function showAlone(article) {
  shownAlone()?.classList.remove("alone");
  article?.classList.add("alone");
  document.body.classList.toggle("one-shown", Boolean(article));
  buttonFor("showAll").hidden = !article;
  // Browsers print the title in the margin, and name a PDF after it.
  document.title = article ? article.querySelector("h2").textContent : reportTitle;
}

actions.print = (button) => {
  if (document.body.classList.contains("many")) showAlone(button.closest("article"));
  window.print();
};

actions.showAll = () => {
  const article = shownAlone();
  showAlone(undefined);
  article.scrollIntoView();
  article.focus({ preventScroll: true });
};

// "Overview" needs its row to be there. So does the browser's Back button.
document.addEventListener("click", (event) => event.target.closest("a") && showAlone(undefined));
window.addEventListener("hashchange", () => shownAlone() && actions.showAll());
