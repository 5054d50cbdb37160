// The explorer: a position, its moves, and the trail of play that led to it.

const movesAtOnce = 100;
const trailShown = 60;

class Explorer {
  constructor(root, solution) {
    Object.assign(this, { root, solution, trail: [0], step: 0 });
    const actions = {
      start: () => this.stepTo(0),
      back: () => this.stepTo(this.step - 1),
      forward: () => this.stepTo(this.step + 1),
      best: () => this.moves.length > 0 && this.play(this.moves[0]),
    };
    for (const control of root.querySelectorAll("[data-action]")) control.addEventListener("click", actions[control.dataset.action]);
    onKeys(root, {
      Home: actions.start, ArrowLeft: actions.back, ArrowRight: actions.forward, b: actions.best, B: actions.best,
      ArrowDown: () => this.focusMove(1), ArrowUp: () => this.focusMove(-1), Escape: () => this.pick(null),
    });
    addEventListener("popstate", event => this.followAddress(event.state));
    root.hidden = false;
    this.followAddress(null);
  }

  get island() { return this.trail[this.step]; }
  part(selector) { return this.root.querySelector(selector); }

  // Shows what the address names. The browser's history keeps the trail that led there.
  followAddress(saved) {
    const query = new URLSearchParams(location.hash.slice(1)), id = query.get("island");
    const linked = this.solution.find(id, query.get("position"));
    if (saved?.trail && (id === null || saved.trail[saved.step] === linked)) {
      this.show(saved.trail, saved.step);
    } else if (linked !== undefined) {
      this.show(this.solution.wayTo(linked));
      this.reveal();
    } else {
      this.show(this.trail, this.step);
      if (id !== null) {
        this.part(".standing").prepend(element("span", { class: "alert" }, `This file holds no island ${id}.`));
        this.reveal();
      }
    }
    history.replaceState({ trail: this.trail, step: this.step }, "");
  }

  go(trail, step) {
    this.show(trail, step);
    history.pushState({ trail: this.trail, step: this.step }, "", this.solution.link(this.island));
  }

  open(island) {
    this.go(this.solution.wayTo(island));
    this.reveal();
  }

  reveal() {
    this.root.closest("section")?.scrollIntoView();
    this.root.focus({ preventScroll: true });
  }

  stepTo(step) {
    if (step !== this.step && step in this.trail) this.go(this.trail, step);
  }

  play(move) {
    if (this.trail[this.step + 1] === move.to) this.stepTo(this.step + 1);
    else this.go([...this.trail.slice(0, this.step + 1), move.to]);
  }

  focusMove(by) {
    const buttons = [...this.root.querySelectorAll(".choices button")];
    buttons[Math.max(buttons.indexOf(document.activeElement) + by, 0)]?.focus();
  }

  // Redraws, and keeps the keyboard in the explorer if the focused element goes.
  redraw(draw) {
    const focused = document.activeElement, inList = this.part(".choices").contains(focused);
    draw();
    if (!focused.isConnected) ((inList && this.part(".choices button")) || this.root).focus({ preventScroll: true });
  }

  show(trail, step = trail.length - 1) {
    Object.assign(this, { trail, step });
    const { solution, island } = this, state = solution.state(island);
    this.moves = solution.moves(island);
    this.picture = solution.picture(island);
    this.gestures = this.picture ? gesturesFor(this.picture, this.moves, to => solution.picture(to)) : [];
    const usable = { start: step > 0, back: step > 0, forward: step < trail.length - 1, best: this.moves.length > 0 };
    for (const control of this.root.querySelectorAll("[data-action]")) setUsable(control, usable[control.dataset.action]);
    this.part(".permalink").href = solution.link(island);
    this.root.dataset.island = solution.id(island);
    const again = step > 0 && this.movesAgain(trail[step - 1], island) ? ` ${state.mover} moves again.` : "";
    this.part(".standing").replaceChildren(badge(state), ` ${state.meaning}.${again}`);
    this.redraw(() => {
      this.drawPosition(null);
      this.drawChoices(this.moves, movesAtOnce);
      this.drawTrail();
    });
  }

  movesAgain(from, to) {
    const { mover, over } = this.solution.state(to);
    return !over && mover === this.solution.state(from).mover;
  }

  // Picks up the piece on a cell or, given null, puts it down.
  pick(cell) {
    this.redraw(() => {
      this.drawPosition(cell);
      this.drawChoices(this.moves, movesAtOnce);
    });
    if (cell) this.part(".cell.picked").focus({ preventScroll: true });
  }

  // Plays the move that the clicks so far make, or waits for more to tell.
  click(cell, picked, gestures) {
    const made = [...new Set(gestures.filter(g => g.clicks.at(-1) === cell).map(g => g.move))];
    const goesOn = gestures.some(g => g.clicks.at(-1) !== cell);
    if (made.length === 1 && !goesOn) return this.play(made[0]);
    if (goesOn || made.length === 0) this.pick(cell === picked ? null : cell);
    if (made.length === 0) return;
    this.drawChoices(made, movesAtOnce);
    this.part(".choices").prepend(element("p", { class: "note" }, "More than one move fits. Choose here, or press Escape to see all."));
    this.focusMove(1);
  }

  drawPosition(picked) {
    const { solution, island } = this;
    const byCell = new Map(), add = (cell, g) => byCell.get(cell)?.push(g) ?? byCell.set(cell, [g]);
    for (const g of this.gestures) if (g.clicks[0] === picked && g.clicks.length === 2) add(g.clicks[1], g);
    const goals = new Set(byCell.keys());
    for (const g of this.gestures) if (!goals.has(g.clicks[0])) add(g.clicks[0], g);
    const makeCell = cell => {
      const gestures = byCell.get(cell);
      if (!gestures) return null;
      const [{ move, clicks, aside }] = gestures, ends = clicks.at(-1) === cell;
      const title = ends ? `${move.name}: ${move.rating}` : `Choose this, for ${gestures.slice(0, 4).map(g => g.move.name).join(", ")}`;
      return button(ends && !aside ? badge(solution.state(move.to)) : [], () => this.click(cell, picked, gestures),
        { title, "aria-label": title, class: cell === picked && "picked", tabindex: aside ? -1 : 0 });
    };
    const before = this.step > 0 ? solution.picture(this.trail[this.step - 1]) : null;
    const [white, black] = solution.pack.sides;
    const hint = picked ? "Now click where it goes." : this.gestures.length > 0 ? "Click the board, or a move in the list." : "Click a move in the list.";
    this.part(".position").replaceChildren(
      this.picture ? drawBoard(this.picture, { before, makeCell }) : "",
      element("p", {}, `Island ${solution.id(island)}: `, element("code", {}, solution.name(island))),
      element("p", { class: "note" }, white && black ? `White: ${white}. Black: ${black}. ` : "",
        element("span", { class: "hint" }, this.moves.length > 0 ? hint : "")));
  }

  drawChoices(moves, most) {
    const { solution, island } = this, pane = this.part(".choices");
    if (solution.atEdge(island)) {
      return pane.replaceChildren(
        element("p", { class: "alert" }, "This is the edge of the part that this file holds. To go on from here, run:"),
        element("p", {}, element("code", {}, solution.command(island))));
    }
    if (moves.length === 0) return pane.replaceChildren(element("p", {}, "The game is over."));
    const hasZ = moves.some(move => solution.state(move.to).z !== "");
    const row = move => {
      const state = solution.state(move.to), weight = move.rating === "best" && "strong";
      return element("tr", { onclick: () => this.play(move) },
        element("td", {}, element("button", { type: "button" }, element("code", { class: weight }, move.name))),
        element("td", {}, badge(state)),
        element("td", {}, state.brief, this.movesAgain(island, move.to) ? `; ${state.mover} moves again` : ""),
        hasZ ? element("td", { class: "number" }, state.z) : [],
        element("td", { class: weight }, move.rating));
    };
    const titles = ["Move", "Label", "Then", hasZ ? "Z" : [], "Rating"].flat();
    const showMore = () => {
      this.drawChoices(moves, most * 4);
      pane.querySelectorAll("tbody button")[most].focus();
    };
    pane.replaceChildren(
      element("div", { class: "table" }, element("table", {},
        element("thead", {}, element("tr", {}, titles.map(title => element("th", { scope: "col", class: title === "Z" && "number" }, title)))),
        element("tbody", {}, moves.slice(0, most).map(row)))),
      moves.length > most ? button(`These are the best ${grouped(most)} of ${grouped(moves.length)} moves. Show more`, showMore, { class: "more" }) : "");
  }

  drawTrail() {
    const { solution, trail } = this, first = Math.max(this.step - trailShown, 0);
    const steps = trail.slice(first + 1, this.step + trailShown).map((island, i) => {
      const step = first + 1 + i, from = trail[step - 1];
      const { name } = solution.move(from, solution.successors(from).indexOf(island));
      return button(`${step}. ${name}`, () => this.stepTo(step), { "aria-current": step === this.step && "step" });
    });
    const noStart = solution.pack.hasStart ? "" : "This game has many starts; the solution table opens any that this file holds. ";
    this.part(".trail").replaceChildren(noStart, first > 0 ? "… " : "", ...steps);
  }
}
