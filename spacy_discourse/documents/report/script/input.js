// What the mouse, a finger and the keys do.

// The panel could cover the text before a double or triple click is over, so it waits for that.
const SECOND_CLICK_MS = 350;
let waitingClick;

document.addEventListener("pointerdown", () => clearTimeout(waitingClick));
document.addEventListener("click", (event) => {
  const span = event.target.closest(".unit");
  if (event.target.closest("a, [data-action=print]")) closeEditor();
  if (!span || !getSelection().isCollapsed) return;
  const open = () => span.isConnected && choose(placeOf(span));
  if (chosen || event.pointerType === "touch") open();
  else waitingClick = setTimeout(open, SECOND_CLICK_MS);
});

// The words are one stop for the Tab key, and arrows move among them.
function moveAmongWords(button, key) {
  const words = all("button:enabled", button.parentElement);
  const forward = button.parentElement.dir === "rtl" ? -1 : 1;
  const steps = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: 1, ArrowUp: -1 };
  const next = words[{ Home: 0, End: words.length - 1 }[key] ?? words.indexOf(button) + steps[key]];
  if (!next) return false;
  [button.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
  return true;
}

// Keys go by their place where the layout has no Latin letters, as on an Arabic keyboard.
function keyOf({ key, code }) {
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (/^[a-z0-9]$/i.test(key) || !place ? key : place).toLowerCase();
}

function buttonForKey(event) {
  const key = keyOf(event);
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    return buttonFor({ z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key]);
  }
  if (key === "n" || key === "p") return buttonFor(key === "n" ? "nextUnsure" : "previousUnsure");
  if (!chosen) return undefined;
  return key === "escape" ? buttonFor("close") : all(".labels button", editor)[key - 1];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.matches(".unit") && (key === "Enter" || key === " ")) {
    choose(placeOf(target));
  } else if (!(target.matches(".words button") && moveAmongWords(target, key))) {
    const button = buttonForKey(event);
    if (!button) return;
    button.click();
  }
  event.preventDefault();
});
