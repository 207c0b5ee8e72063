// Requests to the server. Each failure becomes a Trouble that the page can explain.

const PATIENCE = 20_000;
const CAUSES = { 0: "signed-out", 403: "token", 404: "other-person", 409: "other-person", 507: "disk-full" };

export class Trouble extends Error {}

export async function ask(url, options = {}) {
  let response, text;
  try {
    // The only redirect is to the sign-in page. Left unfollowed, it has status 0.
    response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE), ...options });
    text = await response.text();
  } catch {
    throw new Trouble("offline");
  }
  if (!response.ok) throw new Trouble(CAUSES[response.status] ?? "server");
  return text;
}

export function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Makes a trigger for a task that never runs twice at once, and is tried again until it succeeds.
// The task returns true while it has more to do.
export function persistent(task, onTrouble) {
  let running = false, wanted = false, failures = 0, timer;

  async function trigger() {
    wanted = true;
    if (running) return;
    running = true;
    clearTimeout(timer);
    try {
      while (wanted) {
        wanted = false;
        if (await task()) wanted = true;
        failures = 0;
      }
    } catch (error) {
      timer = setTimeout(trigger, Math.min(250 * 2 ** failures++, 3000));
      onTrouble(error instanceof Trouble ? error.message : "server");
    }
    running = false;
  }

  addEventListener("online", trigger);
  document.addEventListener("visibilitychange", () => document.hidden || trigger());
  return trigger;
}
