// Naming the points of a scatter plot, by the pointer or by the arrow keys.

const REACH = 14; // pixels, from the pointer to a point
const OVERLAP = 3; // pixels, between points that are named together
const MOST_NAMED = 6;
const PLOT_HELP = "Point at a dot to name it, or select the figure and use ← and →.";

function showPlot(figure) {
  const points = packedData(figure).map(([label, x, y]) => ({ label, x, y }));
  const ring = element("span", "ring");
  const readout = element("figcaption", "faint", PLOT_HELP);
  let current = -1;
  ring.hidden = true;
  readout.role = "status";
  figure.append(ring, readout);

  function positions() {
    const area = figure.querySelector("[id=plot-area]").getBoundingClientRect();
    return points.map(({ x, y }) => ({ x: area.left + x * area.width, y: area.bottom - y * area.height }));
  }

  function distancesFrom({ x, y }) {
    return positions().map((position) => Math.hypot(position.x - x, position.y - y));
  }

  function select(number) {
    current = number;
    const position = positions()[number];
    const frame = figure.getBoundingClientRect();
    ring.hidden = false;
    ring.style.left = `${position.x - frame.left}px`;
    ring.style.top = `${position.y - frame.top}px`;
    const distances = distancesFrom(position);
    const hidden = points.filter((_, other) => other !== number && distances[other] <= OVERLAP);
    const lines = [points[number], ...hidden].map((point) => point.label);
    const unnamed = lines.splice(MOST_NAMED).length;
    if (unnamed) lines.push(`and ${withCommas(unnamed)} more here, which ← and → go through`);
    readout.replaceChildren(...lines.map((line) => element("div", "form", line)));
  }

  function selectNearest({ clientX, clientY }) {
    const distances = distancesFrom({ x: clientX, y: clientY });
    const least = distances.reduce((one, other) => Math.min(one, other));
    if (least <= REACH) select(distances.indexOf(least));
  }

  figure.addEventListener("pointermove", selectNearest);
  figure.addEventListener("pointerdown", selectNearest);
  figure.addEventListener("keydown", (event) => {
    const last = points.length - 1;
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    select(Math.max(0, Math.min(target, last)));
  });
}
