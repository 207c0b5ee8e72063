import { draw, imageOf } from "./charts.js";

const root = document.documentElement;
const pictureIn = (card) => JSON.parse(card.querySelector("script").textContent);

function drawAll() {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const canvas of document.querySelectorAll(".chart canvas")) draw(canvas, pictureIn(canvas.closest(".chart")));
}

// Paper is white, whatever the screen's theme.
function inLightTheme(action) {
  const theme = root.dataset.theme;
  root.dataset.theme = "light";
  const result = action();
  root.dataset.theme = theme;
  return result;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-download]");
  if (!button) return;
  const href = inLightTheme(() => imageOf(pictureIn(button.closest(".chart"))));
  Object.assign(document.createElement("a"), { href, download: button.dataset.download }).click();
});

addEventListener("beforeprint", () => {
  const theme = root.dataset.theme;
  const closed = document.querySelectorAll("#report details:not([open])");
  const show = (shownTheme, isOpen) => {
    root.dataset.theme = shownTheme;
    for (const details of closed) details.open = isOpen;
    drawAll();
  };
  show("light", true);
  for (const chart of Object.values(Chart.instances)) chart.resize(860, 320);
  addEventListener("afterprint", () => show(theme, false), { once: true });
});

document.addEventListener("themechange", drawAll);
document.addEventListener("htmx:afterSettle", drawAll);
// A canvas doesn't redraw its text when a font arrives.
document.fonts.load('1em "Source Sans 3"', "Nα").finally(drawAll);
