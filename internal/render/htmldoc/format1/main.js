// Brings the page to life. Every control is made or shown here, so without scripts there is none.

// Lets the boards, cells and islands that carry an id open in the explorer.
function linkIslands(explorer, solution) {
  const islandOf = source => solution.find(source.dataset.key, source.dataset.position ?? source.querySelector("title")?.textContent);
  for (const source of document.querySelectorAll("[data-key]:not(a)")) {
    if (islandOf(source) === undefined) continue;
    source.classList.add("opens");
    source.setAttribute("tabindex", 0);
    if (!source.matches("td")) source.setAttribute("role", "link");
  }
  const open = event => {
    const source = event.target.closest("[data-key]");
    if (!source || islandOf(source) === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // Opening moves that are images of each other share an id, and only the name tells them apart.
    const opening = source.closest("#moves") && solution.moves(0).find(move => move.name === source.textContent);
    explorer.open(opening ? opening.to : islandOf(source));
  };
  document.addEventListener("click", open);
  document.addEventListener("keydown", event => event.key === "Enter" && open(event));
}

async function startExplorer(data) {
  const status = document.querySelector(".explorer-status");
  status.textContent = "Unpacking the solution…";
  try {
    const solution = await unpackSolution(data.textContent);
    const table = document.querySelector("#table .searchable");
    if (table) solutionTable(table, solution);
    status.hidden = true;
    linkIslands(new Explorer(document.querySelector(".explorer"), solution), solution);
  } catch (error) {
    status.hidden = false;
    status.textContent = `The explorer cannot start in this browser: ${error.message}`;
    throw error;
  }
}

const explorerData = document.getElementById("explorer-data");
document.querySelectorAll(".diagram").forEach(makeZoomable);
for (const table of document.querySelectorAll(".searchable")) {
  if (!explorerData || !table.closest("#table")) enlivenTable(table);
}
if (explorerData) startExplorer(explorerData);
