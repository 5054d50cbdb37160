// A template of crab, format 2.
// Fills the parts of the explorer from its state. In a match it shows no answers until the game is over.

class ExplorerView {
  constructor(explorer) {
    this.explorer = explorer;
    const choose = move => explorer.choose(move);
    this.board = new ClickableBoard(this.part(".surface"), choose, moves => this.drawMoves(moves));
    this.list = new MoveList(this.part(".choices"), choose, move => this.board.point(move ?? this.match?.hint));
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      const hasChanged = contentRect.width !== width;
      width = contentRect.width;
      if (hasChanged && this.trail) requestAnimationFrame(() => this.drawChart());
    }).observe(explorer.root);
  }

  get trail() {
    return this.explorer.trail;
  }
  get match() {
    return this.explorer.match;
  }
  get showsAnswers() {
    return !this.match || this.match.isOver;
  }
  // The moves that the reader may make.
  get moves() {
    return !this.match || this.match.isYourTurn ? this.trail.position.moves : [];
  }
  part(selector) {
    return this.explorer.part(selector);
  }

  say(selector, content, { alert = false } = {}) {
    setContent(this.part(selector), element("p", { class: alert && "alert" }, content));
  }

  sayEdge(move) {
    const text = `This page does not hold the position after ${moveInProse(move)}. To go on from here, run: `;
    this.say(".notice", [text, this.wayOn()], { alert: true });
    this.board.pick([]);
  }

  wayOn() {
    return element("code", {}, this.explorer.source.wayOn(this.trail.position));
  }

  // Draws a position that has just been reached.
  arrive() {
    setContent(this.part(".notice"));
    setContent(this.part(".feedback"));
    const first = this.trail.repeated();
    if (first >= 0) {
      const when = first === 0 ? "at the start" : `after ply ${first}`;
      this.say(".notice", `This position is repeated: it came up ${when}. Play that goes round for ever is a draw.`);
    }
    this.draw();
  }

  draw() {
    const { root } = this.explorer;
    const { trail, match } = this;
    const { position } = trail;
    const focused = root.contains(document.activeElement) && document.activeElement;
    const part = focused && focused.closest(".trail, .proved, .mistakes");
    Object.assign(root.dataset, { island: position.id, name: position.name });
    root.classList.toggle("playing", match !== null);
    root.setAttribute("aria-busy", this.explorer.isSearching);
    this.drawStanding();
    this.drawControls();
    this.drawPosition();
    this.drawMoves(null);
    this.drawRemarks();
    this.drawGame();
    const hasFocus = root.contains(document.activeElement) && document.activeElement.checkVisibility();
    if (!focused || hasFocus) return;
    keepFocusIn(root, part?.querySelector("[aria-current]") ?? part?.querySelector("button"));
  }

  drawStanding() {
    const { trail, match } = this;
    const state = trail.state(trail.step);
    const last = trail.moveTo(trail.step);
    const isWaiting = this.explorer.isSearching && state.result === "ongoing";
    const headline = match?.headline() ?? (isWaiting ? "Searching…" : state.headline);
    const turn = state.over ? "The game is over." : `${state.mover} ${last?.again ? "moves again" : "is to move"}.`;
    const played = last ? `${trail.positions[trail.step - 1].state.mover} played ${moveInProse(last)}. ` : "";
    const standing = this.part(".standing");
    standing.className = `standing ${this.showsAnswers ? state.result : "ongoing"}`;
    setContent(
      standing,
      element("p", { class: "headline" }, headline),
      element("p", {}, played, turn, this.showsAnswers && !isWaiting ? [" ", labelTag(state)] : []),
    );
  }

  drawControls() {
    const { trail, match } = this;
    const { step } = trail;
    const usable = {
      start: match ? step > match.firstStep : step > 0 || trail.position.key !== this.explorer.source.start,
      back: match ? match.lastOwnStep() >= 0 : step > 0,
      forward: step < trail.last,
      best: trail.position.moves.length > 0,
      hint: match?.isYourTurn === true,
      play: true,
    };
    for (const control of this.explorer.root.querySelectorAll("[data-action]")) {
      setUsable(control, usable[control.dataset.action]);
    }
  }

  drawPosition() {
    const { trail, moves } = this;
    const { position } = trail;
    const [white, black] = position.sides;
    const isAnyKnown = moves.some(move => move.worth.outcome !== "unknown");
    const outcomes = !this.match && isAnyKnown && this.part("[name=outcomes]").checked;
    this.board.show(position, moves, { before: trail.positions[trail.step - 1]?.picture, outcomes });
    this.board.point(this.match?.hint);
    const name = () => element("code", {}, position.name);
    const side = text => (/[○●]/.test(text) ? element("b", {}, text) : text);
    const idTip = `${position.id}: the id of this position in the tables and diagrams, where it is called an island.`;
    setContent(this.part(".bare"), name());
    setContent(this.part(".name"), "Position: ", name(), position.id ? [" ", tag(position.id, idTip)] : []);
    setContent(this.part(".sides"), white && black ? ["White: ", side(white), ". Black: ", side(black), "."] : []);
    this.part(".bare").hidden = position.picture !== null;
    this.part(".legend").hidden = !position.picture || !outcomes;
    this.part("[name=outcomes]").parentElement.hidden = !position.picture;
  }

  // Some are the moves that the clicks so far could mean, or else null.
  drawMoves(some) {
    const { position } = this.trail;
    const { match } = this;
    const note = text => element("p", { class: "note" }, text);
    let lead = [];
    if (some) lead = note("More than one move fits. Choose here, or press Escape to see all.");
    else if (match?.isOver) lead = match.review();
    else if (match?.hint) lead = element("p", { class: "hint" }, match.hintInWords());
    else if (position.atEdge) {
      lead = element(
        "p",
        { class: "alert" },
        "This is the edge of what this page holds. To go on, run: ",
        this.wayOn(),
      );
    }
    this.list.show(some ?? this.moves, { outcomes: !match, lead });
    if (some) this.list.focusNext(1);
  }

  // How far the answers can be relied on, and at the start, why the verdict is as it is.
  drawRemarks() {
    const { explorer, match } = this;
    const isStart = this.trail.position.key === explorer.source.start;
    setContent(this.part(".proved"), match ? this.remarkOnOpponent() : this.remarkOnAnswers());
    setContent(this.part(".reasons"), isStart && !match ? explorer.reasons : []);
  }

  remarkOnOpponent() {
    const { note, moves } = this.trail.position;
    if (!note && !moves.some(move => move.worth.outcome === "unknown")) return [];
    const caveat = "Only so much is proved here, so even the perfect opponent has to guess.";
    return this.explorer.isSearching ? `${caveat} Searching…` : caveat;
  }

  remarkOnAnswers() {
    const { explorer } = this;
    const { note, open, moves } = this.trail.position;
    if (!note) return moves.some(move => move.to === null) ? "A dashed move leads beyond what this page holds." : [];
    const longer = button("Search longer", () => explorer.searchLonger(), {
      "aria-disabled": `${explorer.isSearching}`,
    });
    return [explorer.isSearching ? "Searching…" : note, open ? [" ", longer] : []];
  }

  drawGame() {
    const { explorer, trail, match } = this;
    const maxNotes = 3;
    const onStep = step => explorer.act(() => (match ? explorer.endMatch(step) : explorer.stepTo(step)));
    this.onStep = onStep;
    this.part(".game").hidden = trail.last === 0;
    setContent(this.part(".trail"), trailButtons(trail, this.showsAnswers, onStep));
    const mistakes = match ? [] : trail.mistakes().slice(-maxNotes);
    setContent(
      this.part(".mistakes"),
      mistakes.map(mistake => explorer.mistakeNote(mistake, mistake.mover)),
    );
    this.drawChart();
  }

  drawChart() {
    const chart = this.part(".values");
    const isShown = this.showsAnswers && this.trail.last > 0;
    setContent(chart, isShown ? valueChart(this.trail, Math.max(chart.clientWidth, 200), this.onStep) : []);
  }
}
