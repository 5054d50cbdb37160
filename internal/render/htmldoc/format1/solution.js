// The solution as reports/explorer_pack.go packs it. An island is its number in the pack.

async function unpackSolution(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Solution(await new Response(stream).json());
}

class Solution {
  constructor(pack) {
    this.pack = pack;
    let target = 0;
    this.targets = Int32Array.from(pack.moveSteps ?? [], step => (target += step));
    this.firstMove = [0];
    pack.moveCounts.forEach((count, island) => this.firstMove.push(this.firstMove[island] + Math.max(count, 0)));
    // With symmetry, the images of a class share its id.
    this.images = new Map();
    pack.ids.forEach((id, island) => this.images.get(id)?.push(island) ?? this.images.set(id, [island]));
  }

  id(island) { return this.pack.ids[island]; }
  name(island) { return this.pack.names[island]; }
  depth(island) { return this.pack.depths[island]; }
  state(island) { return this.pack.stateList.values[this.pack.states[island]]; }
  atEdge(island) { return this.pack.moveCounts[island] < 0; }
  moveCount(island) { return this.firstMove[island + 1] - this.firstMove[island]; }
  successors(island) { return this.targets.subarray(this.firstMove[island], this.firstMove[island + 1]); }

  // The move of that rank; 0 is the best.
  move(island, rank) {
    const i = this.firstMove[island] + rank, texts = this.pack.textList.values;
    return { to: this.targets[i], name: texts[this.pack.moveNames[i]], rating: texts[this.pack.moveRatings[i]] };
  }

  moves(island) {
    return Array.from({ length: this.moveCount(island) }, (_, rank) => this.move(island, rank));
  }

  picture(island) {
    if (!this.pack.pictures[island]) return null;
    const [frame, ...rows] = this.pack.pictures[island];
    return { ...this.pack.frameList.values[frame], cells: rows.map(row => this.pack.rowList.values[row]) };
  }

  // The island with an id, or undefined. A name chooses among its images.
  find(id, name) {
    const images = this.images.get(id) ?? [];
    return images.find(island => this.name(island) === name) ?? images[0];
  }

  link(island) {
    const query = new URLSearchParams({ island: this.id(island) });
    if (this.pack.symmetry) query.set("position", this.name(island));
    return `#${query}`;
  }

  // A shortest way to an island from a start, or the island alone if none is held.
  wayTo(goal) {
    const parents = new Int32Array(this.pack.ids.length).fill(-1), queue = [];
    const reach = (island, parent) => {
      if (parents[island] >= 0) return;
      parents[island] = parent;
      queue.push(island);
    };
    this.pack.depths.forEach((depth, island) => depth === 0 && reach(island, island));
    for (let i = 0; i < queue.length && parents[goal] < 0; i++) {
      for (const next of this.successors(queue[i])) reach(next, queue[i]);
    }
    const way = [goal];
    for (let at = goal; parents[at] >= 0 && parents[at] !== at; at = parents[at]) way.push(parents[at]);
    return way.reverse();
  }

  // What to run to go on from an island at the edge.
  command(island) {
    const { game, flags, horizon } = this.pack, name = this.name(island);
    if (!game && horizon) return `horizon.SolveFrom, with the position ${JSON.stringify(name)}`;
    if (!game) return `island, err := solution.Find(${JSON.stringify(name)})`;
    const quoted = word => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
    return `crab report ${quoted(game)} --position ${quoted(name)}${flags} -o next.html`;
  }
}
