// Showing the whole of a long line of news, without moving my hand or the buttons.

const { body, documentElement: root } = document;

/** Call after each redraw. The news takes what height the cloth can spare, and then a smaller type. */
export function fitNews() {
  const story = document.querySelector(".live .story");
  body.style.removeProperty("--more-news");
  body.classList.remove("long-news");
  const lacking = () => story.scrollHeight - story.clientHeight;
  if (!story || lacking() <= 0) return;
  const [page, wanted] = [root.scrollHeight, lacking()];
  body.style.setProperty("--more-news", `${wanted}px`);
  body.style.setProperty("--more-news", `${wanted - (root.scrollHeight - page)}px`);
  body.classList.toggle("long-news", lacking() > 0);
}

addEventListener("resize", fitNews);
document.fonts.addEventListener("loadingdone", fitNews);
