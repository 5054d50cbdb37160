// A template of crab, format 2.
// Panning and zooming of a diagram. The wheel alone is left to scroll the page.
// So is a swipe up or down: on a touch screen the frame grows with the zoom, and only its sides hide anything.

function makeZoomable(figure) {
  const frame = figure.firstElementChild;
  const svg = frame.querySelector("svg");
  const sheet = element("div", { class: "sheet", style: "display: grid; transform-origin: 0 0" }, svg);
  let scale = 1;
  let x = 0;
  let y = 0;
  let grip = null;
  let dragged = false;
  const touchScreen = matchMedia("(any-pointer: coarse)");

  function panBy(dx, dy) {
    frame.style.height = touchScreen.matches && scale > 1 ? `${sheet.offsetHeight * scale}px` : "";
    x = Math.min(Math.max(x + dx, frame.clientWidth - sheet.offsetWidth * scale), 0);
    y = Math.min(Math.max(y + dy, frame.clientHeight - sheet.offsetHeight * scale), 0);
    sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  // The point cx, cy of the frame stays where it is. By default it is the middle of what can be seen.
  function zoomBy(factor, cx = frame.clientWidth / 2, cy = visibleMiddle()) {
    const largest = Math.max(4, (3 * svg.width.baseVal.value) / svg.clientWidth);
    const ratio = Math.min(Math.max(scale * factor, 1), largest) / scale;
    scale *= ratio;
    frame.classList.toggle("zoomed", scale > 1.001);
    frame.style.touchAction = scale > 1.001 ? "pan-y pinch-zoom" : "";
    panBy((cx - x) * (1 - ratio), (cy - y) * (1 - ratio));
  }

  function visibleMiddle() {
    const { top, bottom } = frame.getBoundingClientRect();
    return (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 - top;
  }

  const zoomIn = () => zoomBy(1.5);
  const zoomOut = () => zoomBy(1 / 1.5);
  const fit = () => zoomBy(0);
  frame.addEventListener(
    "wheel",
    event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = frame.getBoundingClientRect();
      zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), event.clientX - left, event.clientY - top);
    },
    { passive: false },
  );
  frame.addEventListener("pointerdown", event => {
    grip = event.button === 0 ? event : null;
    dragged = false;
  });
  frame.addEventListener("pointermove", event => {
    if (!grip || event.buttons === 0 || event.pointerId !== grip.pointerId) return;
    const dx = event.clientX - grip.clientX;
    const dy = event.clientY - grip.clientY;
    if (!dragged && Math.hypot(dx, dy) < 5) return;
    frame.setPointerCapture(event.pointerId); // which also keeps the drag from ending as a click on an island
    [grip, dragged] = [event, true];
    panBy(dx, dy);
  });
  frame.addEventListener("pointerup", () => (grip = null));
  frame.addEventListener("focusin", ({ target }) => {
    if (target === frame || !target.matches(":focus-visible")) return;
    const outer = frame.getBoundingClientRect();
    const inner = target.getBoundingClientRect();
    panBy(
      Math.max(outer.left - inner.left, 0) + Math.min(outer.right - inner.right, 0),
      Math.max(outer.top - inner.top, 0) + Math.min(outer.bottom - inner.bottom, 0),
    );
  });
  frame.addEventListener("keydown", event => {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    if (!step || event.altKey || !frame.classList.contains("zoomed") || (step[1] && touchScreen.matches)) return;
    event.preventDefault();
    panBy(...step);
  });
  onKeys(frame, { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit });
  addEventListener("resize", () => panBy(0, 0));

  frame.tabIndex = 0;
  frame.classList.add("zoomable");
  frame.style.overflow = "clip";
  Object.assign(svg.style, { maxWidth: "100%", minWidth: 0 });
  frame.append(sheet);
  svg.setAttribute("role", "group");
  figure.before(
    element(
      "div",
      { class: "controls" },
      button("Zoom in", zoomIn),
      button("Zoom out", zoomOut),
      button("Fit", fit),
      element(
        "span",
        { class: "note" },
        touchScreen.matches ? "Swipe to pan." : "Ctrl and the wheel zoom too. Drag to pan.",
      ),
    ),
  );
}
