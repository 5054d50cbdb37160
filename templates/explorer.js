// A template of crab, format 2.
// The explorer: where the reader is, and what each action does. explorer.html has its parts, and view.js fills them.

class Explorer {
  // Source is one of sources.js. Reasons are paragraphs that explain the verdict on its start.
  constructor(root, source, reasons = []) {
    Object.assign(this, { root, source, reasons, trail: null, match: null, queue: Promise.resolve() });
    this.view = new ExplorerView(this);
    this.address = new Address();
    this.listen();
    root.hidden = false;
    this.act(() => this.followAddress(this.address.saved()));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  // Runs actions in turn, since one may wait for a server, and shows what goes wrong in a part of the page.
  act(action, errorsIn = ".notice") {
    this.queue = this.queue.then(action).catch(error => this.view.say(errorsIn, error.message, { alert: true }));
  }

  listen() {
    const actions = {
      start: () => (this.match ? this.match.restart() : this.toStart()),
      back: () => (this.match ? this.match.takeBack() : this.stepTo(this.trail.step - 1)),
      forward: () => this.match || this.stepTo(this.trail.step + 1),
      best: () => this.match || this.onceSearched(() => this.playBest()),
      play: () => (this.match ? this.endMatch() : this.beginMatch()),
      hint: () => this.match?.isYourTurn && this.onceSearched(() => this.match?.giveHint()),
    };
    const queued = name => () => this.act(actions[name]);
    for (const control of this.root.querySelectorAll("[data-action]")) {
      control.addEventListener("click", event => {
        if (isEchoOfMove(event)) return;
        if (control.dataset.action === "play") noteMoveByClick(); // another button then comes under the pointer
        this.act(actions[control.dataset.action]);
      });
    }
    const anywhere = {
      ArrowLeft: queued("back"),
      ArrowRight: queued("forward"),
      b: queued("best"),
      p: queued("play"),
      h: queued("hint"),
      Escape: () => this.view.board.pick([]),
    };
    // In a report these three scroll the page, unless the explorer has the focus.
    const scrolling = {
      Home: queued("start"),
      ArrowDown: () => this.view.list.focusNext(1),
      ArrowUp: () => this.view.list.focusNext(-1),
    };
    const isAlone = document.body.classList.contains("alone");
    const isInside = event => isAlone || this.root.contains(event.target);
    const isMeant = event => isInside(event) || (event.target === document.body && this.isInSight());
    onKeys(document, anywhere, isMeant);
    onKeys(document, scrolling, isInside);
    document.addEventListener("paste", event => {
      if (isMeant(event) && !isTyping(event) && !this.match) this.find(event.clipboardData.getData("text"));
    });
    this.part(".finder").addEventListener("submit", event => {
      event.preventDefault();
      this.find(this.part(".finder input").value);
    });
    this.part(".permalink").addEventListener("click", () => this.copyLink());
    this.part("[name=outcomes]").addEventListener("change", () => this.view.draw());
    this.part("[name=side]").addEventListener("change", () => this.act(() => this.match?.changeSide()));
    addEventListener("popstate", event => this.act(() => this.followAddress(event.state)));
  }

  isInSight() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return top < innerHeight / 2 && bottom > innerHeight / 4;
  }

  // Shows what the address names. Saved is what an entry of the history keeps.
  async followAddress(saved) {
    try {
      const linked = await this.source.follow(this.address.query());
      const isOurs = saved?.stamp === this.source.stamp;
      if (isOurs && (!linked || saved.keys[saved.step] === linked.at(-1))) {
        this.match = saved.match && new Match(this, saved.match);
        await this.show(saved.keys, saved.step);
      } else if (linked) {
        this.match = null;
        await this.show(linked);
        this.reveal();
      }
    } finally {
      if (!this.trail) {
        this.match = null;
        await this.show([this.source.start]);
      }
      this.address.replace(this.entry());
    }
  }

  // What an entry of the browser's history keeps.
  entry() {
    const { trail, match, source } = this;
    return { stamp: source.stamp, keys: trail.keys(), step: trail.step, match: match && match.entry() };
  }

  async show(keys, step = keys.length - 1) {
    this.stopSearch?.abort(); // it may keep the server from answering
    const known = this.trail?.positions ?? [];
    const positions = [];
    for (const [i, key] of keys.entries()) {
      positions.push(known[i]?.key === key ? known[i] : await this.source.look(key));
    }
    this.trail = new Trail(positions, step);
    this.isSearching = false;
    this.searchIfNew();
    this.match?.arrive();
    this.view.arrive();
  }

  searchIfNew() {
    const { open, effort } = this.trail.position;
    this.searched = open && effort === 0 ? this.search() : null;
  }

  // Acts when the first search of the position has ended. Other actions go on meanwhile, and may make this one stale.
  onceSearched(action) {
    const { trail } = this;
    const isWon = trail.position.moves[0]?.worth.outcome === "win";
    if (!this.isSearching || trail.position.effort > 0 || isWon) return action();
    this.searched.then(() => this.act(() => this.trail === trail && action()));
  }

  // Asks the source to prove more of the position that is shown. It never fails.
  async search() {
    const { trail } = this;
    const stop = new AbortController();
    Object.assign(this, { stopSearch: stop, isSearching: true });
    try {
      trail.positions[trail.step] = await this.source.search(trail.position, stop.signal);
    } catch (error) {
      if (!stop.signal.aborted) this.view.say(".notice", error.message, { alert: true });
    }
    if (this.stopSearch !== stop || this.trail !== trail) return;
    this.isSearching = false;
    this.view.draw();
  }

  searchLonger() {
    if (this.isSearching) return;
    this.search();
    this.view.draw();
  }

  // Shows a position, as a new entry of the browser's history. A match has one entry for all its moves.
  async go(keys, step) {
    await this.show(keys, step);
    const link = this.source.link(this.trail.position.key);
    if (this.match) this.address.replace(this.entry(), link);
    else this.address.push(this.entry(), link);
  }

  // Leaves a match, goes to the end of a way, and brings the explorer into sight.
  async open(keys) {
    this.match = null;
    await this.go(keys);
    this.reveal();
  }

  reveal() {
    if (this.root.getBoundingClientRect().top < 0 || !this.isInSight()) this.root.scrollIntoView();
    this.root.focus({ preventScroll: true });
  }

  find(text) {
    if (text.trim() === "") return;
    this.act(async () => {
      this.stopSearch?.abort(); // it may keep the server from answering
      try {
        await this.open(await this.source.find(text));
      } catch (error) {
        this.searchIfNew();
        this.view.draw();
        throw error;
      }
      this.part(".finder input").value = "";
    }, ".feedback");
  }

  // Goes to where the trail begins, and from there to the game's own start.
  toStart() {
    if (this.trail.step > 0) return this.stepTo(0);
    if (this.trail.position.key !== this.source.start) return this.go([this.source.start]);
  }

  async stepTo(step) {
    const { trail } = this;
    if (step !== trail.step && step in trail.positions) await this.go(trail.keys(), step);
  }

  // Plays a move that the reader chose in the position that is shown now, unless that has gone by its turn.
  choose(move) {
    const { trail } = this;
    this.act(() => this.trail === trail && this.play(move));
  }

  async play(move) {
    const { trail } = this;
    const keys = trail.keys();
    if (move.to === null) this.view.sayEdge(move);
    else if (keys[trail.step + 1] === move.to) await this.stepTo(trail.step + 1);
    else await this.go([...keys.slice(0, trail.step + 1), move.to]);
  }

  async playBest() {
    const [best] = this.trail.position.moves;
    if (best) await this.play(best);
  }

  async beginMatch() {
    const keys = this.trail.keys().slice(0, this.trail.position.state.over ? 1 : this.trail.step + 1);
    await this.show(keys);
    const { step, position } = this.trail;
    this.match = new Match(this, { firstStep: step, ownSince: step, side: position.state.mover });
    this.address.push(this.entry(), this.source.link(position.key));
    this.view.arrive();
  }

  // The game stays as the trail, to be gone over. It shows one of its steps, or else the last.
  endMatch(step) {
    this.match = null;
    return this.go(this.trail.keys(), step);
  }

  // A sentence on a mistake, and a way to the position in which it was made.
  mistakeNote(mistake, who) {
    const show = () => this.act(() => (this.match ? this.endMatch(mistake.step - 1) : this.stepTo(mistake.step - 1)));
    return element("p", { class: "mistake" }, mistakeInWords(mistake, who), " ", button("Show it", show));
  }

  async copyLink() {
    const { key, name } = this.trail.position;
    const what = this.address.exists ? "link" : "position";
    const text = this.address.exists ? this.address.withLink(this.source.link(key)) : name;
    try {
      await navigator.clipboard.writeText(text);
      this.view.say(".feedback", `The ${what} is copied.`);
    } catch {
      const box = element("input", { readonly: "", value: text, "aria-label": `The ${what}` });
      this.view.say(".feedback", [`The browser does not let the page copy. Here is the ${what}: `, box]);
      box.select();
    }
  }
}
