// The browser's own notification, by which a hidden page says that a rival has come.
// Only an open page can show one, since there is no push service.

const TAG = "rival"; // a later one takes the place of an earlier, from any tab
const { Notification } = window; // an iPhone's browser has none
let shown;

/** In the waiting room: the button that asks for permission, or what its answer means. */
export function offerNotifications() {
  const parts = [...document.querySelectorAll("[data-permission]")];
  if (!Notification || !window.isSecureContext || !parts.length) return;
  const show = () => parts.forEach((part) => (part.hidden = part.dataset.permission !== Notification.permission));
  show();
  parts[0].addEventListener("click", async () => {
    await Notification.requestPermission();
    show();
    parts.find((part) => !part.hidden).focus();
  });
}

export async function notifyIfHidden(text) {
  if (!document.hidden || Notification?.permission !== "granted") return;
  const icon = document.querySelector('link[rel="apple-touch-icon"]').href;
  const options = { tag: TAG, renotify: true, icon, body: "Manita", data: location.href };
  try {
    shown?.close();
    shown = new Notification(text, options);
    shown.onclick = () => window.focus();
  } catch {
    // Android shows one only through a service worker.
    await (await navigator.serviceWorker?.getRegistration())?.showNotification(text, options);
  }
}

/** Call this when what it said is no longer true. */
export async function withdrawNotification() {
  if (Notification?.permission !== "granted") return;
  shown?.close();
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const each of (await worker?.getNotifications?.({ tag: TAG })) ?? []) each.close();
}

document.addEventListener("visibilitychange", () => document.hidden || withdrawNotification());
addEventListener("pagehide", withdrawNotification);
