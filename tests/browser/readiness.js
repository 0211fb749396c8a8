// Runs in every page of a browser test before the page's own scripts. It marks <html> with what
// the tests' helpers need to know and cannot otherwise see.

(() => {
  // A test can put the page's clock forward, and read what the page has sent.
  let skipped = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;
  window.test = { skip: (milliseconds) => (skipped += milliseconds), sent: [] };

  const mark = (name, on) => document.documentElement.toggleAttribute(`data-test-${name}`, on);

  // A page that has waited too long for its module stops saying "starting", but it has not loaded.
  document.addEventListener("DOMContentLoaded", () => mark("loading", true));
  addEventListener("load", () => mark("loading", false));

  // The page drops what it is asked to send while a socket is slow to open. Only the first
  // connection to each address counts, because tests cut later ones on purpose.
  const answered = new Map();
  const note = (address, hasAnswered) => {
    answered.set(address, answered.get(address) || hasAnswered);
    mark("connecting", [...answered.values()].includes(false));
  };
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      note(address, false);
      this.addEventListener("message", ({ data }) => data !== "{}" && note(address, true));
    }

    send(text) {
      window.test.sent.push(JSON.parse(text));
      super.send(text);
    }
  };

  // The page ignores a tap by stopping it at the window, so that it never reaches the document.
  addEventListener("click", () => mark("ignored-tap", true), true);
  document.addEventListener("click", () => mark("ignored-tap", false), true);
})();
