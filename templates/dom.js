// A template of crab, format 2.
// Builders of elements. Strings become text nodes, and are never read as HTML.

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity));
  return made;
}

function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(content, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, content);
}

function setContent(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity));
}

// Unlike the attribute disabled, this lets a button keep the focus.
function setUsable(control, usable) {
  control.setAttribute("aria-disabled", !usable);
}

// A small word that explains itself on hover and focus.
function tag(text, tip, result = "") {
  return element("span", { class: `badge ${result} tag`, tabindex: 0, "data-tip": tip }, text);
}

// The label of a state, if it has one that is to be shown.
function labelTag(state) {
  return state.label ? tag(state.label, state.tip, state.result) : [];
}

function grouped(number) {
  return number.toLocaleString("en-US");
}

// Whether an event is typing, or choosing from a menu.
function isTyping(event) {
  return event.target.matches("input:not([type=checkbox]), select, textarea");
}

// Runs the action that a key stands for, and leaves typing and the browser's own shortcuts alone.
function onKeys(target, actions, wants = () => true) {
  target.addEventListener("keydown", event => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || isTyping(event) || !wants(event)) return;
    event.preventDefault();
    action();
  });
}

// The clicks before the latest, and the latest, each with whether it made a move.
let clickBefore = {};
let latestClick = {};
document.addEventListener("click", () => ([clickBefore, latestClick] = [latestClick, {}]), true);

function noteMoveByClick() {
  latestClick.moved = true;
}

// The second half of a double-click must not make another move.
function isEchoOfMove(event) {
  return event.detail > 1 && clickBefore.moved === true;
}
