// Making elements, and routing each click on a button to its action.

// Strings among the children become text, never markup. Empty children and attributes are left out.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const all = (selector, scope = document) => Array.from(scope.querySelectorAll(selector));
const formatNumber = (number) => number.toLocaleString("en-US");

// By the name in a button's `data-action`. Each is given the button and the click.
const actions = {};
const buttonFor = (action) => document.querySelector(`#dock [data-action="${action}"]`);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-action]");
  if (button) actions[button.dataset.action](button, event);
});
