// Runs in every page of a browser test, after clock.js and before the page's own scripts. It tells
// the tests' helpers what they need to know and cannot otherwise see.

(() => {
  const mark = (name, on) => document.documentElement.toggleAttribute(`data-test-${name}`, on);

  // A page that has waited too long for its module stops saying "starting", but it has not loaded.
  document.addEventListener("DOMContentLoaded", () => mark("loading", true));
  addEventListener("load", () => mark("loading", false));

  // The page drops what it is asked to send while a socket is slow to open. Only the first
  // connection to each address counts, because tests cut later ones on purpose.
  const sockets = [];
  const markConnecting = () => {
    const hasBeenAnswered = ({ url }) => sockets.some((each) => each.url === url && each.isAnswered);
    mark("connecting", !sockets.every(hasBeenAnswered));
  };
  test.isConnecting = () => sockets.some((each) => !each.isAnswered && each.readyState <= WebSocket.OPEN);

  /** Promises whether the page has become ready within a few seconds. */
  test.ready = async () => {
    const NOT_READY = '[data-scripts="starting"], [data-test-loading], [data-test-connecting]';
    for (let looks = 0; looks < 300; looks++) {
      if (document.readyState === "complete" && !document.documentElement.matches(NOT_READY)) return true;
      await test.pause(10);
    }
    return false;
  };

  // A test can read what the page has sent, and keep it from the server until `release`.
  let held = null;
  test.sent = [];
  test.hold = () => (held = []);
  test.release = () => {
    held.forEach((send) => send());
    held = null;
  };

  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      sockets.push(this);
      markConnecting();
      this.addEventListener("message", ({ data }) => {
        this.isAnswered ||= data !== "{}";
        markConnecting();
      });
    }

    send(text) {
      test.sent.push(JSON.parse(text));
      if (held) held.push(() => super.send(text));
      else super.send(text);
    }
  };

  // The page ignores a tap by stopping it at the window, so that it never reaches the document.
  addEventListener("click", () => mark("ignored-tap", true), true);
  document.addEventListener("click", () => mark("ignored-tap", false), true);

  /** The page's timers get a last turn, in which they may fail. Then it is silent for good. */
  test.leave = () => {
    window.fetch = () => new Promise(() => {});
    for (const socket of sockets) Object.assign(socket, { onclose: null, onmessage: null }).close();
    test.skip(500);
    for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, (event) => event.stopImmediatePropagation(), true);
    stop();
    document.documentElement.style.display = "none"; // so that a change of window costs no layout
    localStorage.clear();
    sessionStorage.clear();
  };
})();
