// The page's clock stands still until a test moves it. So no notice fades, no socket is given up on
// and no button settles sooner or later because of the speed of the machine.

(() => {
  const real = { setTimeout: setTimeout.bind(window), clearTimeout: clearTimeout.bind(window) };
  const timers = new Map();
  let now = 300; // milliseconds: the page is new, and a tap may be the second of two
  let lastId = 1e6; // above the browser's own

  function add(delay, action, repeats) {
    timers.set(++lastId, { due: now + delay, delay, action, repeats });
    return lastId;
  }

  /** Move the clock forward, and run each timer at its time. */
  function skip(milliseconds) {
    const end = now + milliseconds;
    for (;;) {
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!(timer?.due <= end)) break;
      now = timer.due;
      if (timer.repeats) timer.due += timer.delay;
      else timers.delete(id);
      try {
        timer.action();
      } catch (error) {
        reportError(error); // as from one of the browser's own timers
      }
    }
    now = end;
  }

  /** In real time, for the tests' own scripts. */
  const pause = (milliseconds) => new Promise((resolve) => real.setTimeout(resolve, milliseconds));

  performance.now = () => now;
  window.setTimeout = (action, delay, ...values) =>
    delay > 0 ? add(delay, () => action(...values), false) : real.setTimeout(action, 0, ...values);
  window.setInterval = (action, delay) => add(delay, action, true);
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id) || real.clearTimeout(id);
  window.test = { skip, pause };
})();
