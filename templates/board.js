// A template of crab, format 2.
// Draws boards, which Go has laid out.

// Draws a picture, and marks what differs from the one before.
function drawBoard(picture, { small = false, before = null } = {}) {
  const { names, pieces } = picture;
  const { width, height, under, over, spots, forms } = small ? picture.small : picture.large;
  const hasChanged = i => names[i] !== "" && before?.names[i] === names[i] && before.pieces[i] !== pieces[i];
  const placed = spots.map(({ x, y, form }, i) => {
    const shapes = (hasChanged(i) ? forms[form].mark : "") + (pieces[i] ? forms[form].pieces[pieces[i]] : "");
    return shapes && `<g transform="translate(${x} ${y})">${shapes}</g>`;
  });
  const label = names.flatMap((name, i) => (name && pieces[i] ? `${name} ${pieces[i]}` : [])).join(", ");
  const svg = svgElement("svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": label || "an empty board",
    fill: "none",
    "font-family": "DejaVu Sans,Verdana,sans-serif",
    "text-anchor": "middle",
  });
  svg.innerHTML = under + placed.join("") + over; // Go made this, and escaped the game's texts in it
  return element("div", { class: "picture", style: `--width:${width}pt;--aspect:${width / height}` }, svg);
}

// Lays an element over the place of that name, on a large board. It does nothing if there is no such place.
function layOver(board, picture, name, cover) {
  const i = picture.names.indexOf(name);
  const { width, height, spots, forms } = picture.large;
  if (i < 0) return;
  const { x, y, form } = spots[i];
  const { width: across, height: down, round } = forms[form];
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  cover.classList.add("cover");
  cover.classList.toggle("round", round);
  cover.classList.toggle("empty", !picture.pieces[i]);
  Object.assign(cover.style, {
    left: percent(x - across / 2, width),
    top: percent(y - down / 2, height),
    width: percent(across, width),
    height: percent(down, height),
  });
  cover.style.setProperty("--cell", `${(100 * Math.max(across, down)) / width}cqw`);
  board.append(cover);
}
