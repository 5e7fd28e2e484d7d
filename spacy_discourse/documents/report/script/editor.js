// The panel in which one span is corrected.

const dock = document.getElementById("dock");
const editor = document.getElementById("editor");
// The place of the span that is being corrected: its sheet, its kind and its index.
let chosen;
// While a stretch to embed is being picked: the indexes of the words picked so far.
let stretch;

const spanAt = ({ sheet, kind, index }) => sheet.viewOf(kind).querySelectorAll(".unit")[index];

function placeOf(span) {
  const view = span.closest(".text");
  const index = all(".unit", view).indexOf(span);
  return { sheet: sheetOf(view.closest("article")), kind: view.dataset.kind, index };
}

function surroundings() {
  const { sheet, kind, index } = chosen;
  const units = sheet.record.spans[kind];
  const unit = units[index];
  const [before, after] = [-1, 1].map((step) => neighbour(sheet, units, unit, step));
  const [host, words] = [hostOf(units, unit), wordsOf(sheet, units, unit)];
  return { sheet, units, unit, before, after, host, words };
}

const makeButton = (action, attributes, ...children) =>
  make("button", { type: "button", "data-action": action, ...attributes }, children);

function labelButtons({ sheet, unit }) {
  const buttons = sheet.labels.map((label, index) => {
    const { css, name, meaning } = sheet.looks.get(label);
    const attributes = { class: css, value: label, title: meaning };
    attributes["aria-pressed"] = String(label === unit.label);
    const key = index < 9 && make("kbd", { "aria-hidden": "true" }, `${index + 1}`);
    return makeButton("relabel", attributes, key, name);
  });
  return make("div", { class: "labels", role: "group", "aria-label": "Label" }, buttons);
}

function wordButtons({ sheet, words }) {
  // A host keeps its first and last word, so that what it embeds interrupts it.
  const [first, last] = stretch ? [stretch[0] ?? 1, words.length - 2] : [1, words.length - 1];
  const buttons = words.map((word, index) => {
    const attributes = { value: index, tabindex: index === first ? 0 : -1 };
    attributes.disabled = (index < first || index > last) && "";
    attributes.class = word.depth ? "inner" : index === stretch?.[0] && "picked";
    const gap = index && words[index - 1].end < word.start && " ";
    return [gap, makeButton("pickWord", attributes, sheet.textOf(word))];
  });
  const prompt = stretch
    ? `Choose the ${stretch.length ? "last" : "first"} word of the stretch to embed.`
    : "To split it, choose the first word of the second part.";
  const { dir } = spanAt(chosen).closest("p");
  const attributes = { class: stretch ? "words" : "words cuts", role: "group", "aria-label": prompt };
  return [
    make("p", { class: "note" }, prompt),
    make("div", { ...attributes, dir, lang: sheet.record.lang }, buttons),
  ];
}

function commandButtons({ sheet, unit, before, after, host, words }) {
  const command = (action, text, isPossible, attributes) =>
    makeButton(action, { disabled: !isPossible && "", ...attributes }, text);
  return make(
    "div",
    { class: "commands" },
    command("joinBefore", "Join to previous", before),
    command("joinAfter", "Join to next", after),
    chosen.kind === EDUS && [
      command("pickStretch", "Embed a stretch", words.length > 2, { "aria-pressed": `${!!stretch}` }),
      command("embedBetween", "Embed between its neighbours", before && after),
      command("unembed", "Undo embedding", host),
    ],
    command("confirm", "It is right", !unit.corrected),
    chosen.kind === RUNS && command("acceptEssay", "All are right", new Argument(sheet).hasDoubts()),
  );
}

// Redrawing takes the focus away, so it goes to the first of `wanted` that there is.
function drawEditor(...wanted) {
  const around = surroundings();
  const { sheet, unit, words } = around;
  const name = chosen.kind === EDUS ? { ...unit, label: `Unit ${chosen.index + 1}` } : unit;
  const title = make("h3", { id: "editor-title" }, describe(name));
  const parts = [
    make("header", {}, title, make("bdi", {}, sheet.record.id), makeButton("close", {}, "Close")),
    chosen.kind === RUNS && labelButtons(around),
    words.length > 1 && wordButtons(around),
    commandButtons(around),
  ];
  editor.replaceChildren(...parts.flat().filter(Boolean));
  editor.hidden = false;
  makeRoomForDock();
  const usual = ['.labels [aria-pressed="true"]', '.words [tabindex="0"]', "button"];
  const found = [...wanted, ...usual].map((selector) => editor.querySelector(`${selector}:enabled`));
  found.find(Boolean).focus({ preventScroll: true });
}

function makeRoomForDock() {
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
}

function choose(place, ...wanted) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  [chosen, stretch] = [place, undefined];
  if (shownAlone() !== place.sheet.article) showAlone(undefined);
  spanAt(place).classList.add("chosen");
  drawEditor(...wanted);
  spanAt(place).scrollIntoView({ block: "nearest" });
}

function closeEditor() {
  document.querySelector(".chosen")?.classList.remove("chosen");
  editor.hidden = true;
  chosen = undefined;
}

// `change` is given the chosen span's surroundings and the button.
const editing = (change) => (button) => {
  const sameButton = `.commands [data-action="${button.dataset.action}"]`;
  choose(makeEdit(chosen, change(surroundings(), button)), sameButton);
};

const splitAtWord = editing(({ unit, words }, button) => edits.split(unit, words[button.value]));
const embedStretch = editing(({ unit, words }) => edits.embed(unit, ...stretch.map((x) => words[x])));

Object.assign(actions, {
  relabel: editing(({ unit }, button) => edits.relabel(unit, button.value)),
  confirm: editing(({ unit }) => edits.relabel(unit, unit.label)),
  acceptEssay: editing(({ sheet, units, unit }) => edits.acceptEssay(unit, units, sheet.labels)),
  joinBefore: editing(({ unit, before }) => edits.join(unit, before)),
  joinAfter: editing(({ unit, after }) => edits.join(unit, after)),
  embedBetween: editing(({ unit, before, after }) => edits.embedBetween(unit, before, after)),
  unembed: editing(({ unit, host }) => edits.unembed(unit, host)),
  pickStretch() {
    stretch = stretch ? undefined : [];
    drawEditor();
  },
  pickWord(button, click) {
    if (stretch?.push(Number(button.value)) === 2) embedStretch(button);
    else if (stretch) drawEditor();
    // The second half of a double click would cut at whatever word is now there.
    else if (click.detail < 2) splitAtWord(button);
  },
  close() {
    const span = spanAt(chosen);
    closeEditor();
    span.focus({ preventScroll: true });
  },
});

new ResizeObserver(makeRoomForDock).observe(dock);
