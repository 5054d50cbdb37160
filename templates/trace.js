// The sliders of a trace: one for the searches' visits, and one for the rounds of the DST.
// It needs no other script, and the page shows the last step without it.

const stepOf = group => (group.dataset.key === "last" ? Infinity : Number(group.dataset.key));

function stepInWords(unit, step) {
  if (step === 0) return "at the outset";
  return step === Infinity ? "after the rounds" : `${unit} ${step.toLocaleString("en-US")}`;
}

// Says what the step has added to a panel.
function describeStep(panel, step) {
  const added = [...panel.querySelectorAll(".step.now")];
  if (step === 0) return "";
  if (panel.dataset.unit === "round") {
    const islands = `${added.length} ${added.length === 1 ? "island" : "islands"}`;
    return step === Infinity ? `The rest are draws: ${islands} here.` : `Labels ${islands} here.`;
  }
  if (added.length === 0) return panel.querySelector(".step.later") ? "Not in the picture." : "No more visits here.";
  return `At ${added[0].parentElement.dataset.key}: ${added[0].querySelector("title").textContent}`;
}

function showStep(panel, step) {
  for (const group of panel.querySelectorAll(".step, .edge[data-key]")) {
    group.classList.toggle("later", stepOf(group) > step);
    group.classList.toggle("now", stepOf(group) === step);
  }
  panel.querySelector(".trace-now").textContent = describeStep(panel, step);
}

// The slider stops only where something changes, since a large search is mostly out of the picture.
function makeSlider(title, unit, panels) {
  const groups = panels.flatMap(panel => [...panel.querySelectorAll(".step")]);
  const steps = [...new Set([0, ...groups.map(stepOf)])].sort((a, b) => a - b);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const end = steps.length - 1;
  const input = make("input", { type: "range", name: unit, min: 0, max: end, value: end, ariaLabel: title });
  const readout = make("span", {});
  const tell = () => (readout.textContent = input.ariaValueText = stepInWords(unit, steps[input.value]));
  input.addEventListener("input", () => {
    tell();
    for (const panel of panels) showStep(panel, steps[input.value]);
  });
  tell();
  const label = make("label", {});
  label.append(make("b", { textContent: title }), input, readout);
  return label;
}

for (const sliders of document.querySelectorAll(".trace-sliders:empty")) {
  for (const [unit, title] of Object.entries({ visit: "Visits", round: "Rounds" })) {
    const panels = [...sliders.parentElement.querySelectorAll(`.trace-panel[data-unit=${unit}]`)];
    if (panels.length > 0) sliders.append(makeSlider(title, unit, panels));
  }
}
