// Starts the page's module, which `<link data-start>` names, in a browser that can run it.
// Anywhere else, or if the module fails, the page stays plain: see plain.css.
// Every browser reads this file, so it is ES5. It runs before the first paint, so nothing flashes.

(function () {
  var LOAD_TIMEOUT_MS = 8000; // for a module that neither arrives nor fails
  var PROBE_TIMEOUT_MS = 4000;
  var root = document.documentElement;

  /**
   * Whether the browser is recent enough. It tests two features that Safari 15 and Chrome 90 were the first
   * to have together.
   */
  function isRecent() {
    var listenersTakeSignals = false;
    addEventListener("probe", null, {
      get signal() {
        listenersTakeSignals = true;
        return undefined;
      },
    });
    return listenersTakeSignals && window.WebSocket && window.CSS && CSS.supports("aspect-ratio", "1");
  }

  function each(selector, action) {
    [].forEach.call(document.querySelectorAll(selector), action);
  }

  function stayPlain() {
    root.removeAttribute("data-scripts");
    // As with scripts off: a waiting room refreshes itself.
    each("head noscript", function (noscript) {
      noscript.outerHTML = noscript.textContent;
    });
  }

  function addModule(address) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = address;
    return document.head.appendChild(script);
  }

  function start(address) {
    var folder = address.replace(/[^/]*$/, "");
    var waiting = setTimeout(stayPlain, LOAD_TIMEOUT_MS);
    var threw = false;
    // A module that throws still fires `load`, so watch for errors. Ignore those from other folders, such as
    // the scripts that a chat app injects.
    addEventListener("error", function (event) {
      if (String(event.filename).indexOf(folder) === 0) threw = true;
    });

    var script = addModule(address);
    script.onload = script.onerror = function (event) {
      clearTimeout(waiting);
      if (threw || event.type === "error") return stayPlain();
      root.setAttribute("data-scripts", "started");
      each(".plain-only", function (element) {
        element.remove();
      });
    };
  }

  var link = document.querySelector("link[data-start]");
  var starting = link && isRecent();
  if (starting) root.setAttribute("data-scripts", "starting");
  document.addEventListener("DOMContentLoaded", function () {
    if (starting) start(link.href);
    else stayPlain();
    // A page with no socket of its own needs one to hear of the site's notice.
    var notice = document.getElementById("site-notice");
    if (notice && isRecent() && !(link && document.querySelector("[data-socket]"))) addModule(notice.getAttribute("data-script"));
  });

  // A page that answers a form takes an ordinary place in the history, so that reloading does not send it again.
  var ownPath = root.getAttribute("data-answers-form");
  if (ownPath !== null && history.replaceState) history.replaceState(null, "", ownPath || location.href);

  // A form sent with no connection would leave the page, and all that was entered, for the browser's error.
  // A browser that calls itself offline may still reach a server on its own machine or network, so ask first.
  var isReached = false;
  addEventListener("submit", function (event) {
    var notice = document.getElementById("not-sent");
    notice.hidden = true;
    if (navigator.onLine || isReached || event.defaultPrevented || event.target.method !== "post" || !event.submitter) return;
    event.preventDefault();
    var probe = new XMLHttpRequest();
    probe.open("HEAD", "/ping");
    probe.timeout = PROBE_TIMEOUT_MS;
    probe.onloadend = function () {
      isReached = probe.status > 0;
      if (isReached) event.submitter.click();
      notice.hidden = isReached;
      notice.setAttribute("role", "alert");
      isReached = false;
    };
    probe.send();
  });
  addEventListener("online", function () {
    document.getElementById("not-sent").hidden = true;
  });

  // While this page is being read, fetch what the next will need. Safari has no `<link rel="prefetch">`.
  addEventListener("load", function () {
    var ahead = document.querySelector('meta[name="ahead"]');
    if (!ahead || !isRecent()) return;
    ahead.content.split(" ").forEach(function (address) {
      fetch(address)
        .then(function (answer) {
          return answer.blob(); // an answer that is not read may not be stored
        })
        .catch(function () {});
    });
  });

  var worker = document.currentScript && document.currentScript.getAttribute("data-worker");
  addEventListener("load", function () {
    if (!navigator.serviceWorker || !isRecent()) return;
    // Plain HTTP and some private windows refuse a service worker. That costs only the offline page.
    if (window.NavigationPreloadManager) return navigator.serviceWorker.register(worker).catch(function () {});
    // In a Safari that lacks this, before 15.4, a worker's requests can lose their cookies, and so the guest.
    navigator.serviceWorker.getRegistration().then(function (earlier) {
      if (earlier) earlier.unregister();
    });
  });
})();
