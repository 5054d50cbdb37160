// Builders of elements. Strings become text nodes, and are never read as HTML.

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false) made.setAttribute(name, value);
  }
  made.append(...children.flat());
  return made;
}

function button(content, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, content);
}

// Unlike the attribute disabled, this lets a button keep the focus.
function setUsable(control, usable) {
  control.setAttribute("aria-disabled", !usable);
}

function badge(state) {
  return element("span", { class: `badge ${state.result}` }, state.label);
}

function grouped(number) {
  return number.toLocaleString("en-US");
}

// Runs the action that a key stands for, and leaves the browser's own shortcuts alone.
function onKeys(target, actions) {
  target.addEventListener("keydown", event => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}
