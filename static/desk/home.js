// Signing in leads to the home page, so it sends whatever an earlier visit left unsent.

import { openOutbox } from "./status.js";

for (const panel of document.querySelectorAll("[data-outbox]")) {
  const outbox = openOutbox(panel);
  outbox.addEventListener("saved", () => {
    if (!outbox.pending.length) panel.closest(".seat").querySelector("[hx-get]").dispatchEvent(new Event("saved"));
  });
}
