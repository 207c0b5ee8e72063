// Draws the pictures that annotation/views/reports/charts.py describes.

const DEEPEST_LINEAR_AXIS = 2000;
const DASHES = { bounded: [7, 4], estimated: [2, 3] };
const MARKERS = ["circle", "rect", "triangle", "rectRot", "crossRot", "star", "cross"];

const colourOf = (variable) => getComputedStyle(document.documentElement).getPropertyValue(variable).trim();
const translucent = (variable) => Chart.helpers.color(colourOf(variable)).alpha(0.13).rgbString();

function line(series, index) {
  const colour = colourOf(series.colour);
  return {
    label: series.name,
    data: series.points,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: series.hasBand ? 2.5 : 1.75,
    // Shapes tell the lines apart in grey print, and for readers who confuse colours.
    pointStyle: MARKERS[index % MARKERS.length],
    pointRadius: 3.5,
    segment: { borderDash: ({ p1DataIndex }) => DASHES[series.points[p1DataIndex].footing] },
  };
}

function band(series) {
  const edge = (side) => ({
    isBand: true,
    data: series.points.map((point) => ({ x: point.x, y: point[side] })),
    borderWidth: 0,
    pointStyle: false,
    pointHitRadius: 0,
  });
  return [edge("low"), { ...edge("high"), fill: "-1", backgroundColor: translucent(series.colour) }];
}

function xAxis(picture) {
  if (!picture.isPrecision) return { type: "category", offset: true };
  const ns = picture.series.flatMap((series) => series.points.map((point) => point.x));
  const max = Math.max(...ns);
  return max > DEEPEST_LINEAR_AXIS ? { type: "logarithmic", min: Math.min(...ns), max } : { type: "linear", min: 0, max };
}

function configuration(picture) {
  const locale = document.documentElement.lang;
  const digits = picture.isPrecision ? 1 : 3;
  const style = picture.isPrecision ? "percent" : "decimal";
  const { format } = new Intl.NumberFormat(locale, { style, minimumFractionDigits: digits, maximumFractionDigits: digits });
  const label = ({ dataset, raw }) => {
    const range = raw.low !== null && raw.low !== raw.high ? ` (${format(raw.low)} – ${format(raw.high)})` : "";
    return `${dataset.label}: ${format(raw.y)}${range}`;
  };
  const axis = (text) => ({ title: { display: true, text }, grid: { color: colourOf("--line") } });
  Chart.defaults.color = colourOf("--muted");
  Chart.defaults.font = { family: colourOf("--pico-font-family"), size: 13 };
  return {
    type: "line",
    data: { datasets: [...picture.series.map(line), ...picture.series.filter((each) => each.hasBand).flatMap(band)] },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      devicePixelRatio: Math.max(devicePixelRatio, 2),
      clip: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: { ...axis(picture.xName), ...xAxis(picture) },
        y: { ...axis(picture.yName), suggestedMin: 0, max: 1, ticks: { format: { style, minimumFractionDigits: picture.isPrecision ? 0 : 1 } } },
      },
      plugins: {
        legend: {
          position: "bottom",
          maxHeight: 1000,
          labels: { usePointStyle: true, boxHeight: 8, padding: 14, color: colourOf("--ink"), filter: (item) => Boolean(item.text) },
        },
        tooltip: { filter: (item) => !item.dataset.isBand, callbacks: { label } },
      },
    },
  };
}

export function draw(canvas, picture) {
  Chart.getChart(canvas)?.destroy();
  // On a narrow screen each name takes a line of the legend.
  canvas.parentElement.style.setProperty("--series", picture.series.length);
  new Chart(canvas, configuration(picture));
}

// The image has one size on any screen, a solid background, and the words that it needs to stand alone.
export function imageOf(picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 560 });
  const { options, ...rest } = configuration(picture);
  Object.assign(options, { responsive: false, devicePixelRatio: 3, layout: { padding: 16 } });
  options.plugins.title = { display: true, text: picture.title, color: colourOf("--ink"), font: { size: 18 } };
  options.plugins.subtitle = { display: true, text: [...picture.captions, ...picture.key], padding: { bottom: 16 } };
  const background = {
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = colourOf("--surface");
      ctx.fillRect(0, 0, width, height);
    },
  };
  const chart = new Chart(canvas, { ...rest, options, plugins: [background] });
  const image = chart.toBase64Image();
  chart.destroy();
  return image;
}
