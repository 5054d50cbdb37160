// Boards, and the clicks that make a move on one. A cell is named "row,column".

const shapes = new Map([["x", "cross"], ["o", "nought"], ["○", "light"], ["●", "dark"], ["⛁", "light king"], ["⛃", "dark king"]]);

function changesBetween(before, after) {
  const changes = [];
  before?.cells.forEach((row, r) => row.forEach((was, c) => {
    const now = after?.cells[r]?.[c] ?? "";
    if (now !== was) changes.push({ cell: `${r},${c}`, r, c, was, now });
  }));
  return changes;
}

// The ways to make one move, each a list of one or two cells to click.
function clicksFor(changes) {
  const isCount = text => /^-?\d+$/.test(text);
  if (changes.some(({ was, now }) => isCount(was) && isCount(now))) return [];
  if (changes.length === 1) return [[changes[0].cell]];
  const left = changes.filter(({ now }) => now === ""), filled = changes.filter(({ now }) => now !== "");
  const placed = filled.filter(({ was }) => was === "");
  const journeys = left.flatMap(from => filled.filter(to => to.now === from.was).map(to => [from.cell, to.cell]));
  if (journeys.length > 0) return journeys;
  if (changes.length === 2 && left.length === 1) return [[left[0].cell, filled[0].cell]]; // a promotion
  if (placed.length === 1) return [[placed[0].cell]]; // it turns or takes others
  if (placed.length === 2) return [[placed[0].cell, placed[1].cell], [placed[1].cell, placed[0].cell]];
  return left.length > 0 && filled.length === 0 ? [[left[0].cell]] : [];
}

// Whether every move puts one piece at the foot of a column of its own.
function areDrops(picture, changesByMove) {
  const rests = ([change, more]) => change?.was === "" && !more && picture.cells[change.r + 1]?.[change.c] !== "";
  return changesByMove.every(rests) && new Set(changesByMove.map(([{ c }]) => c)).size === changesByMove.length;
}

// Lists {move, clicks, aside}. A click aside is one elsewhere in a drop's column.
function gesturesFor(picture, moves, pictureOf) {
  const changesByMove = moves.map(move => changesBetween(picture, pictureOf(move.to)));
  const drops = areDrops(picture, changesByMove);
  return moves.flatMap((move, i) => {
    const gestures = clicksFor(changesByMove[i]).map(clicks => ({ move, clicks }));
    if (!drops) return gestures;
    const [{ r, c }] = changesByMove[i];
    picture.cells.forEach((row, other) => {
      if (other !== r && (row[c] === "" || picture.rows.length === 0)) gestures.push({ move, clicks: [`${other},${c}`], aside: true });
    });
    return gestures;
  });
}

// Draws a picture. makeCell(name) may give the element that a cell is to be.
function drawBoard(picture, { small = false, before = null, makeCell = () => null } = {}) {
  const { cells, columns, rows, checkered, block } = picture;
  const width = Math.max(...cells.map(row => row.length)), side = Math.max(width, cells.length);
  const changed = new Set(changesBetween(before, picture).map(({ cell }) => cell));
  const showRows = rows.length > 0 && (!small || columns.length === 0);
  const caption = text => element("span", { class: "caption" }, text ?? "");
  const board = element("div", { class: `grid${small ? " small" : ""}${checkered ? " checkered" : ""}` });
  const size = small ? Math.min(Math.max(38 / side, 12), 16) : Math.min(Math.max(336 / side, 26), 72);
  board.style.setProperty("--cell", `min(${Math.floor(size)}px, max(${Math.floor(80 / side)}vw, 20px))`);
  board.style.gridTemplateColumns = `${showRows ? "auto " : ""}repeat(${width}, minmax(max-content, 1fr))`;
  cells.forEach((row, r) => {
    if (showRows) board.append(caption(rows[r]));
    for (let c = 0; c < width; c++) {
      const name = `${r},${c}`, content = row[c] ?? "", cell = makeCell(name) ?? element("span", {});
      cell.dataset.cell = name;
      cell.classList.add("cell");
      cell.classList.toggle("changed", changed.has(name));
      cell.classList.toggle("shaded", (cells.length - r + c) % 2 === 1);
      cell.classList.toggle("block-top", block > 0 && r > 0 && r % block === 0);
      cell.classList.toggle("block-left", block > 0 && c > 0 && c % block === 0);
      cell.prepend(shapes.has(content) ? element("i", { class: shapes.get(content), role: "img", "aria-label": content }) : content);
      board.append(cell);
    }
  });
  if (!small && columns.length > 0) {
    if (showRows) board.append(caption(""));
    board.append(...columns.slice(0, width).map(caption));
  }
  return board;
}
