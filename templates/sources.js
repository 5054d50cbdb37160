// A template of crab, format 2.
// The sources that the explorer asks about positions. It knows nothing else of a game. A source has:
//
//   start            the key of the first position
//   stamp            tells its keys from those of another page at the same address
//   look(key)        the position, as Solution.position gives it. A move's "to" is a key, or null beyond the edge
//   find(text)       the keys along a way to what was typed. It throws an error that says what is wrong
//   link(key)        the part of an address after the #
//   follow(query)    the keys along a way to what a link names, or null if it names nothing
//
// A source with an edge has wayOn(position). One whose positions can be "open" has search(position, signal).

// The data that the page holds.
class PackedSource {
  start = 0;

  constructor(solution, stamp) {
    Object.assign(this, { solution, stamp });
  }

  look(island) {
    return this.solution.position(island);
  }

  link(island) {
    const query = new URLSearchParams({ island: this.solution.id(island) });
    if (this.solution.pack.symmetry) query.set("position", this.solution.name(island));
    return query.toString();
  }

  follow(query) {
    if (!query.has("island")) return query.has("position") ? this.find(query.get("position")) : null;
    const island = this.solution.find(query.get("island"), query.get("position"));
    if (island === undefined) throw new Error(`This page holds no island ${query.get("island")}.`);
    return this.solution.wayTo(island);
  }

  find(text) {
    const typed = text.trim().split(/\s+/).join(" ");
    const isExact = name => name === typed;
    const { way, problem } = this.replay(text);
    // A position's own name comes before moves, if it is the name of one position.
    if (!problem && this.solution.pack.names.filter(isExact).length !== 1) return way;
    const island = this.named(isExact) ?? this.solution.find(typed.toUpperCase()) ?? this.namedLoosely(typed);
    if (island !== undefined) return this.solution.wayTo(island);
    if (way.length > 1) throw new Error(problem);
    throw new Error(
      `This page holds no position “${text.trim()}”, and that is no list of moves from the start. ` +
        `A position is written like this: ${this.solution.name(0)}`,
    );
  }

  named(fits) {
    const fitting = this.solution.pack.names.flatMap((name, island) => (fits(name) ? island : []));
    if (fitting.length < 2) return fitting[0];
    const ids = fitting.slice(0, 4).map(island => this.solution.id(island));
    throw new Error(`Several positions have that name. Type an id, such as ${ids.join(" or ")}, or the moves.`);
  }

  // People leave out the mover, and a pasted FEN may have more fields than the name, or fewer.
  namedLoosely(typed) {
    const essence = fen => fen.replace(/( -)*( \d+ \d+)?$/, "");
    const isOfFen = name => /^\S+\/\S+ [wb]\b/.test(typed) && essence(name) === essence(typed);
    return (
      this.named(name => isOfFen(name) || name === `${typed} white`) ?? this.named(name => name === `${typed} black`)
    );
  }

  // Plays a list of moves from the start, as far as it can. They may be numbered, or run together.
  replay(text) {
    const way = [this.start];
    let rest = text.trim();
    while (rest !== "") {
      const moves = this.solution.moves(way.at(-1)).filter(({ name }) => name !== "");
      const asTyped = moves.filter(({ name }) => rest.startsWith(name));
      const inAnyCase = moves.filter(({ name }) => rest.toLowerCase().startsWith(name.toLowerCase()));
      const isWhole = ({ name }) => /^([\s,]|$)/.test(rest.slice(name.length));
      const fitting = (asTyped.length > 0 ? asTyped : inAnyCase).sort((a, b) => b.name.length - a.name.length);
      const number = fitting.some(isWhole) ? null : rest.match(/^\d+\.+\s*/);
      const move = fitting.find(isWhole) ?? fitting[0];
      if (number) {
        rest = rest.slice(number[0].length);
      } else if (!move) {
        return { way, problem: `Move ${way.length}, “${rest.split(/[\s,]/)[0]}”, cannot be played.` };
      } else if (move.to === null) {
        return { way, problem: `Move ${way.length}, ${move.name}, leads beyond what this page holds.` };
      } else {
        way.push(move.to);
        rest = rest.slice(move.name.length).replace(/^[\s,]+/, "");
      }
    }
    return { way };
  }

  // What to run to go on from a position.
  wayOn({ name }) {
    const { game, flags, horizon } = this.solution.pack;
    if (!game) return "explore.Solution(solution, explore.Options{})";
    const quoted = word => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
    const from = `${quoted(game)} --position ${quoted(name)}${flags}`;
    return horizon ? `crab report ${from} -o next.html` : `crab explore ${from}`;
  }
}

// The server of package reports/explore. A key is a route in JSON: a position as it was typed, and then moves.
class ServerSource {
  start = JSON.stringify([""]);
  stamp = "server";
  seen = new Map();

  async ask(path, query, signal) {
    query.set("token", new URLSearchParams(location.search).get("token"));
    const response = await fetch(`${path}?${query}`, { signal }).catch(error => {
      throw signal?.aborted ? error : new Error("The server does not answer. Has crab explore been stopped?");
    });
    if (!response.ok) throw new Error(await response.text());
    const { answer, error } = await response.json();
    if (error) throw new Error(error[0].toUpperCase() + error.slice(1) + (error.endsWith(".") ? "" : "."));
    return answer;
  }

  link(key) {
    const [position, ...moves] = JSON.parse(key);
    return new URLSearchParams([["position", position], ...moves.map(move => ["move", move])]).toString();
  }

  async look(key) {
    return this.seen.get(key) ?? this.fetchPosition(key, 0);
  }

  search({ key, effort }, signal) {
    return this.fetchPosition(key, effort + 1, signal);
  }

  async fetchPosition(key, effort, signal) {
    const maxEffort = 3;
    const query = new URLSearchParams(`${this.link(key)}&effort=${effort}`);
    const { pack, moves, note, open } = await this.ask("position", query, signal);
    const position = { ...new Solution(pack).position(0), key, effort, note, open: open && effort < maxEffort };
    position.moves.forEach((move, i) => (move.to = JSON.stringify([...JSON.parse(key), moves[i]])));
    this.seen.set(key, position);
    return position;
  }

  follow(query) {
    if (!query.has("position") && !query.has("move")) return null;
    return this.keysAlong({ position: query.get("position") ?? "", moves: query.getAll("move") });
  }

  async find(text) {
    return this.keysAlong(await this.ask("find", new URLSearchParams({ text })));
  }

  keysAlong({ position, moves }) {
    const route = [position, ...(moves ?? [])];
    return route.map((_, i) => JSON.stringify(route.slice(0, i + 1)));
  }
}
