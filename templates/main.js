// A template of crab, format 2.
// Brings the page to life. Every control is made or shown here, so without scripts there is none.

// Lets the boards, rows and islands that carry an id open in the explorer.
function linkIslands(explorer, solution) {
  const islandOf = source => {
    const { key, position } = source.dataset;
    // Opening moves that are images of each other share an id, and only the name tells them apart.
    const opening = source.closest("#moves") && solution.moves(0).find(move => move.name === source.textContent);
    return opening?.to ?? solution.find(key, position ?? source.querySelector("title")?.textContent);
  };
  for (const source of document.querySelectorAll("[data-key]:not(a)")) {
    if (islandOf(source) === undefined) continue;
    source.classList.add("opens");
    source.setAttribute("tabindex", 0);
    if (!source.matches("td")) source.setAttribute("role", "link");
  }
  const open = event => {
    const { target } = event;
    const source = target.closest("[data-key]") ?? target.closest("tbody tr")?.querySelector("[data-key]");
    if (!source || islandOf(source) === undefined || event.ctrlKey || event.metaKey) return;
    const isSelecting =
      event.type === "click" && !getSelection().isCollapsed && getSelection().containsNode(target, true);
    if (isSelecting || target.closest("[data-tip]")) return;
    event.preventDefault();
    explorer.act(() => explorer.open(solution.wayTo(islandOf(source))));
  };
  document.addEventListener("click", open);
  document.addEventListener("keydown", event => event.key === "Enter" && open(event));
}

// An explorer that comes straight after the verdict leads the page. It takes the place of a verdict on its
// own start, whose reasons it then shows. One on many starts stays, in brief.
function takeVerdict(root) {
  const section = root.closest("section");
  const verdict = section?.previousElementSibling;
  if (verdict?.id !== "verdict") return [];
  const isOnStart = verdict.querySelector(".board") !== null;
  section.classList.add("leading");
  verdict.classList.add(isOnStart ? "superseded" : "leading");
  const isNew = reason => !root.textContent.includes(reason.textContent);
  return [...verdict.querySelectorAll(".headline + p ~ p")].filter(isNew).map(reason => reason.cloneNode(true));
}

async function startExplorer(root, packed) {
  const status = document.querySelector(".explorer-status");
  status.textContent = "Unpacking the solution…";
  try {
    const solution = packed && (await unpackSolution(packed));
    const checksum = packed.slice(-16); // gzip ends with one
    const source = solution ? new PackedSource(solution, checksum) : new ServerSource();
    const explorer = new Explorer(root, source, takeVerdict(root));
    status.hidden = true;
    if (document.body.classList.contains("alone")) return;
    const table = document.querySelector("#table .searchable");
    if (table) solutionTable(table, solution, explorer.source);
    linkIslands(explorer, solution);
  } catch (error) {
    status.hidden = false;
    status.textContent = `The explorer cannot start in this browser: ${error.message}`;
    throw error;
  }
}

// Makes a notebook's frame as tall as its page. It shrinks only with a new width, so that the notebook keeps still.
function fitFrame(frame) {
  let width = 0;
  let height = 0;
  new ResizeObserver(() => {
    const page = document.body.getBoundingClientRect();
    if (page.width === 0) return; // the notebook is out of sight
    height = Math.max(Math.ceil(page.height), page.width === width ? height : 0);
    width = page.width;
    requestAnimationFrame(() => (frame.style.height = `${height}px`));
  }).observe(document.body);
}

const explorerData = document.getElementById("explorer-data");
if (!document.body.classList.contains("alone")) {
  document.querySelectorAll(".diagram").forEach(makeZoomable);
  for (const table of document.querySelectorAll(".searchable")) {
    if (!explorerData || !table.closest("#table")) enlivenTable(table);
  }
}
const started = [...document.querySelectorAll(".puzzles")].map(startPuzzles);
if (explorerData) started.push(startExplorer(document.querySelector(".explorer"), explorerData.textContent));
if (frameElement) Promise.all(started).then(() => fitFrame(frameElement));
