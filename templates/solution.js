// A template of crab, format 2.
// The solution as reports/internal/explorer/pack.go packs it. An island is its number in the pack.

async function unpackSolution(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Solution(await new Response(stream).json());
}

// The target of a move that leaves the pack.
const notHeld = -1;

class Solution {
  constructor(pack) {
    this.pack = pack;
    if (pack.plain) pack.stateList.values.forEach(state => (state.label = ""));
    let target = 0;
    this.targets = Int32Array.from(pack.moveSteps ?? [], (step, i) => {
      target += step;
      return pack.moveBeyond[i] > 0 ? notHeld : target;
    });
    this.firstMove = [0];
    pack.moveCounts.forEach((count, island) => this.firstMove.push(this.firstMove[island] + Math.max(count, 0)));
    // With symmetry, the images of a class share its id.
    this.images = new Map();
    pack.ids.forEach((id, island) => this.images.get(id)?.push(island) ?? this.images.set(id, [island]));
  }

  id(island) {
    return this.pack.ids[island];
  }
  name(island) {
    return this.pack.names[island];
  }
  depth(island) {
    return this.pack.depths[island];
  }
  state(island) {
    return this.pack.stateList.values[this.pack.states[island]];
  }
  atEdge(island) {
    return this.pack.moveCounts[island] < 0;
  }
  moveCount(island) {
    return this.firstMove[island + 1] - this.firstMove[island];
  }
  successors(island) {
    return this.targets.subarray(this.firstMove[island], this.firstMove[island + 1]);
  }

  // The move of that rank; 0 is the best. Its state is that of the position after it.
  move(island, rank) {
    const { pack } = this;
    const i = this.firstMove[island] + rank;
    const texts = pack.textList.values;
    const to = this.targets[i] === notHeld ? null : this.targets[i];
    const state = to === null ? pack.stateList.values[pack.moveBeyond[i] - 1] : this.state(to);
    const { mover } = this.state(island);
    return {
      to,
      state,
      name: texts[pack.moveNames[i]],
      rating: texts[pack.moveRatings[i]],
      ways: pack.clickList.values[pack.moveClicks[i]],
      worth: state.asMove[mover],
      again: state.mover === mover && !state.over,
    };
  }

  moves(island) {
    return Array.from({ length: this.moveCount(island) }, (_, rank) => this.move(island, rank));
  }

  picture(island) {
    if (!this.pack.pictures[island]) return null;
    const [number, ...rows] = this.pack.pictures[island];
    const frame = this.pack.frameList.values[number];
    const texts = row => this.pack.rowList.values[row];
    const cells = rows.map(texts);
    const filledUp = row => Array.from({ length: frame.names.length / cells.length }, (_, c) => row[c] ?? "");
    return { ...frame, pieces: this.pack.pieces[island]?.flatMap(texts) ?? cells.flatMap(filledUp) };
  }

  // All that the explorer shows of an island.
  position(island) {
    return {
      key: island,
      id: this.id(island),
      name: this.name(island),
      sides: this.pack.sides,
      state: this.state(island),
      picture: this.picture(island),
      moves: this.moves(island),
      atEdge: this.atEdge(island),
    };
  }

  // The island with an id, or undefined. A name chooses among its images.
  find(id, name) {
    const images = this.images.get(id) ?? [];
    return images.find(island => this.name(island) === name) ?? images[0];
  }

  // A shortest way to an island from a start, or the island alone if none is held.
  wayTo(goal) {
    const parents = new Int32Array(this.pack.ids.length).fill(-1);
    const queue = [];
    const reach = (island, parent) => {
      if (island === notHeld || parents[island] >= 0) return;
      parents[island] = parent;
      queue.push(island);
    };
    if (this.pack.hasStart) reach(0, 0);
    this.pack.depths.forEach((depth, island) => depth === 0 && reach(island, island));
    for (let i = 0; i < queue.length && parents[goal] < 0; i++) {
      for (const next of this.successors(queue[i])) reach(next, queue[i]);
    }
    const way = [goal];
    for (let at = goal; parents[at] >= 0 && parents[at] !== at; at = parents[at]) way.push(parents[at]);
    return way.reverse();
  }
}
