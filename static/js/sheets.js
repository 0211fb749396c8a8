// The sheets that open over the table close as one expects, and the rules open without leaving it.

export function closeSheets(except) {
  for (const sheet of document.querySelectorAll('details[name="sheet"][open], .ask-first[open]')) {
    if (!sheet.contains(except)) sheet.open = false;
  }
}

document.addEventListener("click", ({ target }) => target.closest("#log") || closeSheets(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheets());

const dialog = document.getElementById("rules");

document.querySelector('[data-action="rules"]').addEventListener("click", async (event) => {
  event.preventDefault();
  const { href } = event.currentTarget;
  try {
    if (!dialog.querySelector("article")) {
      const page = new DOMParser().parseFromString(await (await fetch(href)).text(), "text/html");
      const article = page.querySelector("article");
      // The pictured cards are no part of the hand in play.
      article.querySelectorAll("[data-card]").forEach((card) => card.removeAttribute("data-card"));
      document.head.append(page.querySelector('link[href$="guides.css"]'));
      dialog.append(article);
    }
    dialog.showModal();
  } catch {
    location.assign(href);
  }
});
