// A template of crab, format 2.
// Puzzles to solve on the page. The first islands of their pack are the puzzles, in the order of the boards.

class Puzzle {
  constructor(figure, solution, island) {
    Object.assign(this, { solution, position: solution.position(island) });
    const surface = element("div", { class: "surface" });
    const choices = element("div", { class: "choices" });
    this.feedback = element("div", { class: "feedback", role: "status" });
    this.board = new ClickableBoard(
      surface,
      move => this.attempt(move),
      moves => this.drawMoves(moves),
    );
    this.list = new MoveList(
      choices,
      move => this.attempt(move),
      move => this.board.point(move),
    );
    this.root = element("div", { class: "puzzle", tabindex: -1 }, surface, choices, this.feedback);
    onKeys(this.root, { Escape: () => this.board.pick([]) });
    figure.classList.toggle("redrawn", this.position.picture !== null);
    figure.append(this.root);
    this.reset();
  }

  reset() {
    this.board.show(this.position, this.position.moves);
    this.drawMoves(null);
  }

  // The list is for what cannot be clicked. Some are the moves that the clicks so far could mean, or else null.
  drawMoves(some) {
    const { picture, moves } = this.position;
    const isOnBoard = move => picture && move.ways.length > 0;
    this.list.show(some ?? (moves.every(isOnBoard) ? [] : moves), { outcomes: false });
  }

  attempt(move) {
    if (move.worth.outcome !== "win") {
      this.reset();
      return setContent(
        this.feedback,
        element("p", { class: "alert" }, `✗ No: ${moveInProse(move)} ${move.worth.words}.`),
      );
    }
    this.board.show(this.solution.position(move.to), [], { before: this.position.picture });
    this.list.show([], { outcomes: false });
    const again = () => {
      setContent(this.feedback);
      this.reset();
      this.root.focus({ preventScroll: true });
    };
    setContent(
      this.feedback,
      element(
        "p",
        {},
        element("b", {}, "✓ Right:"),
        ` ${moveInProse(move)} ${move.worth.words}. `,
        button("Again", again),
      ),
    );
  }
}

async function startPuzzles(root) {
  const solution = await unpackSolution(root.querySelector(".puzzle-data").textContent);
  root.querySelectorAll(".board").forEach((figure, island) => new Puzzle(figure, solution, island));
  root.classList.add("live");
}
