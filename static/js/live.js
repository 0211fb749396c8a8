// A page's one socket, which also carries its asides (aside.js) and keeps itself open.
// A sleeping phone's socket dies without a close event, so silence is what counts:
// the server sends a beat every four seconds, and we send it back.

import { showHandover } from "./handover.js";
import { showNotice } from "./notice.js";
import { ping } from "./ping.js";

const BEAT = "{}";
const ASIDES = ["place", "strip", "others"];
const GONE = 4004; // the table has been cleared away
const TRY_AGAIN_LATER = 4013;
const SILENCE = 5500; // with no word for this long, ask
const PATIENCE = 1500; // and with no answer for this long, start again
const KNOCK = 700;
const HANDSHAKE = [2500, 2500, 2500, 8000]; // mostly quick, but a slow network gets its turn

export class Live {
  #socket;
  #timer;
  #asking = false;
  #hasSent = false; // since the server's last word
  #attempts = 0;
  #held; // one message from just before the socket opened; nothing is ever sent twice
  #away; // what the server was last told

  /** `banner` is shown while there is no connection. `isAway` says whether the reader is not looking. */
  constructor(path, { onMessage, onLost = () => {}, isAway = () => false, banner = document.getElementById("connection") }) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const asides = [...document.querySelectorAll("[data-aside]")].map((each) => each.dataset.aside);
    const query = [`lang=${document.documentElement.lang}`, ...asides].join("&");
    this.url = `${scheme}://${location.host}${path}${path.includes("?") ? "&" : "?"}${query}`;
    Object.assign(this, { onMessage, onLost, isAway, banner, reconnecting: banner.textContent });
    this.#connect();

    addEventListener("online", () => this.check());
    addEventListener("offline", () => this.#lose());
    addEventListener("pageshow", (event) => event.persisted && this.#lose());
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => {
      this.tellAttention();
      if (!document.hidden) this.check();
    });
  }

  /** Tell the server if the reader has begun or stopped looking. */
  tellAttention() {
    if (this.#socket?.readyState !== WebSocket.OPEN || this.isAway() === this.#away) return;
    this.#away = !this.#away;
    this.#socket.send(JSON.stringify({ do: this.#away ? "away" : "looking" }));
  }

  /** Whether the server has answered on the socket that we have now. */
  get isUp() {
    return this.#attempts === 0;
  }

  /** Returns whether the message is on its way. */
  send(fields) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(fields));
      // Only the first message starts the wait, or someone who keeps sending would never find the line dead.
      if (!this.#asking && !this.#hasSent) this.#after(2 * PATIENCE, () => this.check());
      this.#hasSent = true;
      return true;
    }
    if (this.#attempts > 1 || !this.#socket || this.#held) return false;
    this.#held = fields;
    return true;
  }

  /** Ask for the page as it stands, and reconnect if no answer comes. */
  check() {
    if (!this.#socket) return this.#knock();
    if (this.#socket.readyState !== WebSocket.OPEN || this.#asking) return;
    this.#asking = true;
    this.#socket.send(JSON.stringify({ do: "sync" }));
    this.#after(PATIENCE, () => this.#lose());
  }

  #connect() {
    this.#drop();
    this.#away = this.isAway();
    const socket = (this.#socket = new WebSocket(this.url + (this.#away ? "&away" : "")));
    this.#after(HANDSHAKE[this.#attempts++ % HANDSHAKE.length], () => this.#lose());
    let isFirst = true;
    socket.onclose = ({ code }) => {
      if (code === GONE) location.reload();
      else this.#lose(code === TRY_AGAIN_LATER ? 2 * KNOCK : 0);
    };
    socket.onopen = () => {
      this.tellAttention();
      if (this.#held) socket.send(JSON.stringify(this.#held));
      this.#held = null;
    };
    socket.onmessage = ({ data }) => {
      this.#asking = this.#hasSent = false;
      this.#attempts = 0;
      this.#after(SILENCE, () => this.check());
      if (data === BEAT) return socket.send(BEAT);
      const message = JSON.parse(data);
      if ("handover" in message) return showHandover(message.handover);
      if ("notice" in message) return showNotice(message.notice);
      if (ASIDES.some((name) => name in message)) return document.dispatchEvent(new CustomEvent("aside", { detail: message }));
      const turnedAway = isFirst && message.refusal;
      this.banner.textContent = turnedAway || this.reconnecting;
      this.#showBanner(turnedAway);
      if (!turnedAway) this.onMessage(message);
      isFirst = false;
    };
  }

  #showBanner(isShown) {
    this.banner.hidden = !isShown;
    document.documentElement.toggleAttribute("data-cut-off", Boolean(isShown)); // a page may have more to say
  }

  #lose(wait = 0) {
    this.#drop();
    this.#held = null;
    this.#attempts ||= 1;
    this.#showBanner(true);
    this.onLost();
    this.#after(wait + KNOCK * Math.random(), () => this.#knock());
  }

  // Browsers hold back each new socket for seconds once many have failed. So we wait for the
  // server with plain requests, and open a socket only when one is answered.
  async #knock() {
    this.#after(KNOCK, () => this.#knock());
    if ((await ping(4 * KNOCK)) && !this.#socket) this.#connect();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#asking = this.#hasSent = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
