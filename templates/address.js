// A template of crab, format 2.
// The page's address and its history, whose entries keep the trail that led to each position.

class Address {
  // A notebook's own frame has no address. In any frame, the history is that of the page around it.
  exists = location.protocol !== "about:";
  hasHistory = window === top;
  recent = [];

  query() {
    return new URLSearchParams(this.exists ? location.hash.slice(1) : "");
  }

  withLink(link) {
    return `${location.href.split("#")[0]}#${link}`;
  }

  // The entry that the page was reloaded at, if any.
  saved() {
    return this.hasHistory ? history.state : null;
  }

  push(entry, link) {
    this.record(() => history.pushState(entry, "", `#${link}`));
  }

  replace(entry, link) {
    this.record(() => history.replaceState(entry, "", link && `#${link}`));
  }

  // Browsers refuse more than about a hundred changes in ten seconds. Of those that come faster, the last is made.
  record(change) {
    if (!this.hasHistory) return;
    const maxRecent = 80;
    const period = 10_000;
    const pause = 1000;
    const make = () => {
      this.recent.push(Date.now());
      change();
    };
    clearTimeout(this.pending);
    this.recent = this.recent.filter(time => time > Date.now() - period);
    if (this.recent.length < maxRecent) make();
    else this.pending = setTimeout(make, pause);
  }
}
