// A template of crab, format 2.
// A board on which moves are made by clicking. Go has said which places are clicked for each move.

// The outcome of a move for the player who makes it, short enough for a place of the board.
function signOf(move) {
  return element("span", { class: `badge sign ${move.state.result}` }, move.worth.sign);
}

class ClickableBoard {
  // It calls onMove(move) for a move that is made, and onChoice(moves) with those that the clicks
  // cannot tell apart, or with null once there is no such doubt.
  constructor(root, onMove, onChoice) {
    Object.assign(this, { root, onMove, onChoice, picked: [] });
  }

  // The moves come best first. With outcomes, each is marked where it is played.
  show({ key, picture }, moves, { before = null, outcomes = false } = {}) {
    if (key !== this.key || moves.length === 0) this.picked = [];
    Object.assign(this, { key, picture, before, outcomes });
    // A gesture aside is a further single click for a move, which needs no mark of its own.
    this.gestures = moves.flatMap(move =>
      move.ways.map((clicks, i) => ({ move, clicks, aside: i > 0 && clicks.length === 1 })),
    );
    this.draw();
  }

  // Shows the move that is under way after some clicks, or with none, no move.
  pick(clicks) {
    this.picked = clicks;
    this.onChoice(null);
    this.draw();
    if (clicks.length === 0) return;
    (this.root.querySelector(".keypad button") ?? this.root.querySelector(".picked"))?.focus({ preventScroll: true });
  }

  gesturesAfter(clicks) {
    return this.gestures.filter(gesture => clicks.every((click, i) => gesture.clicks[i] === click));
  }

  // Makes the move that the clicks tell, or waits for more.
  click(clicks) {
    const gestures = this.gesturesAfter(clicks);
    const possible = movesOf(gestures);
    const made = movesOf(gestures.filter(gesture => gesture.clicks.length === clicks.length));
    if (possible.length === 1 && (made.length === 1 || clicks.length > 1)) {
      noteMoveByClick();
      this.picked = [];
      return this.onMove(possible[0]);
    }
    this.pick(clicks);
    if (made.length > 0) this.onChoice(possible);
  }

  // What can be clicked next, by name. Whatever does not go on with the move under way begins another.
  targets() {
    const targets = new Map();
    for (const before of this.picked.length > 0 ? [this.picked, []] : [[]]) {
      for (const gesture of this.gesturesAfter(before)) {
        const name = gesture.clicks[before.length];
        if (name !== undefined && !targets.has(name)) targets.set(name, { before, gestures: [] });
        if (targets.get(name)?.before === before) targets.get(name).gestures.push(gesture);
      }
    }
    return targets;
  }

  targetButton(name, { before, gestures }, label = []) {
    const clicks = [...before, name];
    const moves = movesOf(gestures);
    const [best] = moves;
    const goesOn = before.length > 0;
    const ends = moves.length === 1 && (gestures[0].clicks.length === clicks.length || goesOn);
    const outcome = this.outcomes ? `: ${best.worth.words}` : "";
    const title = ends ? best.name + outcome : `Choose ${name}${outcome && `${outcome} at best`}`;
    const isPicked = this.picked.includes(name) && label.length === 0;
    const putsDown = isPicked && !goesOn;
    const aside = gestures.every(gesture => gesture.aside);
    const isMarked = this.outcomes && !aside && (goesOn || this.picked.length === 0);
    const onClick = event => {
      if (isEchoOfMove(event) || (putsDown && event.detail > 1)) return;
      if (putsDown) this.pick([]);
      else this.click(clicks);
    };
    return button([label, isMarked ? signOf(best) : []], onClick, {
      title,
      "aria-label": title,
      "data-cell": name,
      tabindex: aside ? -1 : 0,
      class: [isPicked ? "picked" : "", goesOn ? "next" : ""].join(" "),
    });
  }

  draw() {
    const { picture, picked } = this;
    if (!picture) return setContent(this.root);
    const targets = this.targets();
    const board = drawBoard(picture, { before: this.before });
    for (const name of new Set(picture.names)) {
      if (targets.has(name)) layOver(board, picture, name, this.targetButton(name, targets.get(name)));
      else if (picked.includes(name)) layOver(board, picture, name, element("span", { class: "picked", tabindex: -1 }));
    }
    const keys = picture.choices
      .filter(name => targets.has(name))
      .map(name => this.targetButton(name, targets.get(name), `${name} `));
    const soFar = `So far: ${picked.join(" ")}. Click to go on, or press Escape.`;
    const focused = this.root.contains(document.activeElement) && document.activeElement;
    setContent(
      this.root,
      board,
      keys.length > 0 ? element("div", { class: "controls keypad" }, keys) : [],
      picked.length > 0 ? element("p", { class: "note" }, soFar) : [],
    );
    const isSame = other => other.dataset.cell === focused.dataset.cell;
    if (focused) keepFocusIn(this.root, [...this.root.querySelectorAll("button")].find(isSame));
  }

  // Outlines the places of a move, or with none, of no move.
  point(move) {
    const board = this.root.querySelector(".picture");
    board?.querySelectorAll(".pointed").forEach(outline => outline.remove());
    for (const name of (board && move?.ways[0]) ?? []) {
      layOver(board, this.picture, name, element("span", { class: "pointed" }));
    }
  }
}

function movesOf(gestures) {
  return [...new Set(gestures.map(({ move }) => move))];
}

// Gives the keyboard to the nearest thing around an element that can take it, unless the reader has left the frame.
function keepFocusIn(inner, preferred = null) {
  if (window !== top && !document.hasFocus()) return;
  (preferred ?? inner.closest("[tabindex]"))?.focus({ preventScroll: true });
}
