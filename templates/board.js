// Boards. Go has laid each out, and has said which places are clicked for a move.

// Lists {move, clicks, aside}. A gesture aside is a further single click for a move, which needs no label of its own.
function gesturesFor(picture, moves) {
  return moves.flatMap(move => move.ways.map((clicks, i) => ({ move, clicks, aside: i > 0 && clicks.length === 1 })));
}

// Draws a picture. makeCell(name) may give a button to lay over the place of that name.
function drawBoard(picture, { small = false, before = null, makeCell = () => null } = {}) {
  const { names, pieces } = picture, { width, height, under, over, spots, forms } = small ? picture.small : picture.large;
  const hasChanged = i => names[i] !== "" && before?.names[i] === names[i] && before.pieces[i] !== pieces[i];
  const placed = spots.map(({ x, y, form }, i) => {
    const shapes = (hasChanged(i) ? forms[form].mark : "") + (pieces[i] ? forms[form].pieces[pieces[i]] : "");
    return shapes && `<g transform="translate(${x} ${y})">${shapes}</g>`;
  });
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const label = names.flatMap((name, i) => (name && pieces[i] ? `${name} ${pieces[i]}` : [])).join(", ");
  for (const [name, value] of Object.entries({
    viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label || "an empty board", fill: "none",
    "font-family": "DejaVu Sans,Verdana,sans-serif", "text-anchor": "middle", style: "display:block;width:100%",
  })) svg.setAttribute(name, value);
  svg.innerHTML = under + placed.join("") + over; // Go made this, and escaped the game's texts in it

  // The geometry is in style attributes, so that it holds under a style sheet of the user's.
  const board = element("div", { class: "picture", style: `position:relative;width:${width}pt;max-width:${small ? "none" : "76vw"}` }, svg);
  spots.forEach(({ x, y, form }, i) => {
    const cell = names[i] && makeCell(names[i]), { width: across, height: down, round } = forms[form];
    if (!cell) return;
    cell.dataset.cell = names[i];
    cell.classList.add("cell");
    cell.classList.toggle("centred", round && !pieces[i]);
    cell.style.cssText = `position:absolute;left:${100 * (x - across / 2) / width}%;top:${100 * (y - down / 2) / height}%;` +
      `width:${100 * across / width}%;height:${100 * down / height}%;min-width:0;margin:0;padding:0;border:0;background:none;` +
      `border-radius:${round ? "99em" : 0};--cell:${Math.max(across, down)}pt`;
    board.append(cell);
  });
  return board;
}
