// Tables that sort, filter and come in pages.
//
// A column is {title, text(row)}, and may have: draw(row), for more than text;
// number(row), to sort by; numeric; whole, if a search must match all of its text;
// choice(row), for a menu that filters. A column with no text does not sort.

const rowsPerPage = 50;

function liveTable(place, columns, allRows, describe) {
  let sorted = allRows, shown = allRows, page = 0;
  const search = element("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the table", oninput: filter });
  const menus = columns.filter(column => column.choice).map(column => ({
    column,
    menu: element("select", { "aria-label": column.title, onchange: filter },
      element("option", { value: "" }, `${column.title}: any`),
      [...new Set(allRows.map(column.choice))].sort().map(choice => element("option", {}, choice))),
  }));
  const previous = button("← Previous", () => turnTo(page - 1)), next = button("Next →", () => turnTo(page + 1));
  const status = element("p", { class: "note", role: "status" }), body = element("tbody", {});
  const heads = columns.map((column, i) => element("th", { scope: "col", class: !!column.numeric && "number", "data-title": column.title },
    column.text ? button(column.title, () => sort(i)) : column.title));

  function sort(i) {
    const { text, number } = columns[i], sign = heads[i].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[i].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = allRows.map(row => ({ row, key: (number ?? text)(row) })), lacks = ({ key }) => key === "" || Number.isNaN(key);
    const present = keyed.filter(item => !lacks(item)).sort((a, b) => sign * ((a.key > b.key) - (a.key < b.key)));
    sorted = present.concat(keyed.filter(lacks)).map(({ row }) => row);
    filter();
  }

  // A search in small letters ignores case; one with capitals tells bxc3 from Bxc3.
  function filter() {
    const query = search.value.trim(), fold = query === query.toLowerCase() ? text => text.toLowerCase() : text => text;
    const found = row => columns.some(({ text, whole, numeric }) =>
      text && (whole || numeric ? fold(text(row)) === query : fold(text(row)).includes(query)));
    const chosen = menus.map(({ column, menu }) => ({ choice: column.choice, value: menu.value })).filter(({ value }) => value);
    shown = sorted.filter(row => chosen.every(({ choice, value }) => choice(row) === value) && (!query || found(row)));
    turnTo(0);
  }

  function turnTo(wanted) {
    const last = Math.max(Math.ceil(shown.length / rowsPerPage) - 1, 0);
    page = Math.min(Math.max(wanted, 0), last);
    const first = page * rowsPerPage, rows = shown.slice(first, first + rowsPerPage);
    body.replaceChildren(...rows.map(row => element("tr", {},
      columns.map(column => element("td", { class: !!column.numeric && "number" }, (column.draw ?? column.text)(row))))));
    setUsable(previous, page > 0);
    setUsable(next, page < last);
    const range = `Rows ${grouped(first + 1)} to ${grouped(first + rows.length)} of ${grouped(shown.length)}`;
    status.textContent = `${rows.length === 0 ? "No row matches" : range + (shown.length < allRows.length ? " that match" : "")}. ${describe}`.trim();
  }

  place.before(element("div", { class: "controls" }, search, menus.map(({ menu }) => menu), allRows.length > rowsPerPage ? [previous, next] : []), status);
  place.replaceChildren(element("table", {}, element("thead", {}, element("tr", {}, heads)), body));
  turnTo(0);
}

// Makes a table live with the rows that it has.
function enlivenTable(place) {
  const rows = [...place.querySelectorAll("tbody tr")], padded = text => text.replace(/\d+/g, digits => digits.padStart(16, "0"));
  const columns = [...place.querySelectorAll("th")].map((head, i) => {
    const text = row => row.cells[i].textContent, numeric = head.classList.contains("number");
    const draw = row => element("span", { "data-key": row.cells[i].dataset.key ?? false }, [...row.cells[i].cloneNode(true).childNodes]);
    const number = row => (numeric ? parseFloat(text(row).replace(/[,<>]/g, "")) : padded(text(row)));
    return { title: head.textContent, text: !rows.some(row => row.cells[i].querySelector("svg")) && text, draw, numeric, number };
  });
  liveTable(place, columns, rows, "");
}

// Puts every island that the file holds in the place of the solution table's first rows.
function solutionTable(place, solution) {
  const state = island => solution.state(island), idNumber = island => parseInt(solution.id(island), 10);
  const labelOrder = island => "GPT".indexOf(state(island).label[0]) * 2 ** 32 + (Number(state(island).label.slice(1)) || 0);
  const numeric = (title, text) => ({ title, text, numeric: true, number: island => parseFloat(text(island)) });
  const code = (title, text) => ({ title, text, draw: island => element("code", {}, text(island)) });
  const board = island => (solution.picture(island) ? drawBoard(solution.picture(island), { small: true }) : "");
  const columns = [
    { title: "Id", text: island => solution.id(island), whole: true, number: idNumber,
      draw: island => element("a", { href: solution.link(island), "data-key": solution.id(island) }, solution.id(island)) },
    solution.pack.frameList.values ? { title: "Board", draw: board } : [],
    code("Position", island => solution.name(island)),
    { title: "To move", text: island => state(island).mover, whole: true, choice: island => state(island).mover },
    { title: "Label", text: island => state(island).label, whole: true, number: labelOrder,
      choice: island => state(island).label.replace(/\d+/, ""), draw: island => badge(state(island)) },
    { title: "Outcome", text: island => state(island).brief,
      number: island => state(island).result + (state(island).z ? state(island).brief : state(island).label.slice(1).padStart(10, "0")) },
    code("Best move", island => (solution.moveCount(island) > 0 ? solution.move(island, 0).name : "")),
    numeric("Depth", island => String(solution.depth(island))),
    numeric("Moves", island => (solution.atEdge(island) ? "" : String(solution.moveCount(island)))),
    solution.pack.stateList.values.some(({ z }) => z) ? numeric("Z", island => state(island).z) : [],
  ].flat();
  const rows = Array.from(solution.images.values(), ([island]) => island);
  rows.sort((a, b) => solution.depth(a) - solution.depth(b) || idNumber(a) - idNumber(b));
  const notes = [
    solution.pack.symmetry ? "Each is one position of its class under symmetry." : [],
    solution.pack.horizon ? "These are the islands that the explorer holds, all within the horizon." :
      rows.length < solution.pack.total ? `This file holds ${grouped(rows.length)} of ${grouped(solution.pack.total)} islands; crab table writes them all as CSV.` : [],
    solution.pack.moveCounts.includes(-1) ? "Those at the explorer's edge show no moves." : [],
  ];
  if (place.nextElementSibling?.matches(".note")) place.nextElementSibling.remove();
  liveTable(place, columns, rows, notes.flat().join(" "));
}
