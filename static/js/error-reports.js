// Tells the server's log of an uncaught error. Every browser reads this file, so it is ES5.
// An error's message can quote whatever a script was handling, so all that may be private is masked here.

(function () {
  var MOST_REPORTS = 3; // from one page
  var MOST_WORDS = 30;
  var QUOTED = /(^|\W)["'`]([^]*["'`]|[^]*)/;
  var PROPERTY = /\((reading|setting) '(\w+)'\)/; // this quotes the code, and not its data
  var WORD = /[\wÀ-\uffff-]+/g;
  var LONGEST_WORD = 30; // anything longer may be a token
  var PRIVATE = "[data-line], #bubbles, .who, [data-entrant], [data-card], input, textarea";
  var PLACE = /\/static\/[\w./-]+:\d+:\d+/g;

  var script = document.currentScript;
  var sent = [];

  function privateWords() {
    var texts = [].map.call(document.querySelectorAll(PRIVATE), function (each) {
      return [each.innerHTML.replace(/<[^>]*>/g, " "), each.value, each.getAttribute("aria-label"), each.getAttribute("data-card")].join(" ");
    });
    return (texts.join(" ") + " " + location.pathname + " " + location.search).toLowerCase().match(WORD) || [];
  }

  function masked(message) {
    var secrets = privateWords();
    var text = message.replace(PROPERTY, "($1 $2)").replace(QUOTED, "$1*").replace(WORD, function (word) {
      var isPrivate = secrets.indexOf(word.toLowerCase()) >= 0 && !/^(a|an|in|is|of|the|to)$/.test(word);
      return isPrivate || word.length > LONGEST_WORD ? "*" : word;
    });
    return text.split(/\s+/, MOST_WORDS).join(" ").slice(0, 300);
  }

  function report(message, stack) {
    var fields = { release: script.getAttribute("data-release"), error: masked(message), where: (stack.match(PLACE) || []).slice(0, 3).join(" ") };
    var body = Object.keys(fields).map(function (name) {
      return name + "=" + encodeURIComponent(fields[name].replace(/[\ud800-\udfff]/g, ""));
    }).join("&");
    if (sent.length >= MOST_REPORTS || sent.indexOf(body) >= 0) return;
    sent.push(body);
    var request = new XMLHttpRequest();
    request.open("POST", script.getAttribute("data-to"));
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.send(body);
  }

  addEventListener("error", function (event) {
    // Extensions and chat apps add scripts of their own. A browser may say no more of those than "Script error."
    var isForeign = /^Script error/.test(event.message) || (event.filename && event.filename.indexOf(location.origin) !== 0 && /:/.test(event.filename));
    if (!isForeign) report(String(event.message), (event.error && event.error.stack) || [event.filename, event.lineno, event.colno].join(":"));
  });
  // This event does not bubble, so it is caught on the way down.
  addEventListener("error", function (event) {
    if (event.target.tagName === "SCRIPT") report("A script did not load", event.target.src + ":0:0");
  }, true);
  addEventListener("unhandledrejection", function (event) {
    var isError = event.reason instanceof Error; // any other reason could be anything at all
    report("Unhandled rejection" + (isError ? ": " + event.reason : ""), (isError && event.reason.stack) || "");
  });
})();
