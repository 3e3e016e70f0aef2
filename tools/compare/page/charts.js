// Error against time, and radiance along a line.

/** Maps values from `least` to `greatest` onto positions, and suggests round ones to label. */
function axis(least, greatest, from, to, isLogarithmic) {
  const warp = isLogarithmic ? (value) => Math.log10(Math.max(value, least)) : (value) => value;
  const span = warp(greatest) - warp(least);
  const ticks = [];
  if (isLogarithmic && span > 1) {
    for (let power = Math.floor(warp(least)); power <= warp(greatest); power++) {
      ticks.push(...(span < 2.5 ? [1, 2, 5] : [1]).map((digit) => digit * 10 ** power));
    }
  } else {
    const finest = (greatest - least) / (isLogarithmic ? 5 : 7);
    const decade = 10 ** Math.floor(Math.log10(finest));
    const step = decade * [1, 2, 5, 10].find((digit) => digit * decade >= finest);
    for (let i = 0; i <= 7; i++) ticks.push(step * (Math.ceil(least / step) + i));
  }
  return {
    from,
    to,
    at: (value) => from + ((to - from) * (warp(value) - warp(least))) / span,
    ticks: ticks.filter((tick) => tick >= least && tick <= greatest),
  };
}

function grid(x, y, xText, yText) {
  return [
    ...x.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${x.at(tick)} ${y.from}V${y.to}` }),
      svg("text", { x: x.at(tick), y: y.from + 15, "text-anchor": "middle" }, xText(tick)),
    ]),
    ...y.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${x.from} ${y.at(tick)}H${x.to}` }),
      svg("text", { x: x.from - 6, y: y.at(tick) + 4, "text-anchor": "end" }, yText(tick)),
    ]),
  ];
}

/** Moves a label to the first place about its point that is free. It is dropped if none is. */
function placeLabel(label, point, taken, limits) {
  const width = label.getComputedTextLength();
  for (const rise of [0, -11, 11, -21, 21]) {
    for (const x of [point.x + 7, point.x - 7 - width]) {
      const box = { x, y: point.y + rise - 6, width, height: 11 };
      const overlaps = (other) =>
        box.x < other.x + other.width && other.x < box.x + box.width &&
        box.y < other.y + other.height && other.y < box.y + box.height;
      if (x > limits.from && x + width < limits.to && !taken.some(overlaps)) {
        taken.push(box);
        return fill(label, { x, y: box.y + 10 }, []);
      }
    }
  }
  return label.remove();
}

function showScatter(choose) {
  const timed = ranked.filter((c) => !isFrame(c));
  const times = [...timed, ...(timed.length ? [] : [report.reference])].map((c) => c.seconds);
  const x = axis(Math.min(...times) / 1.6, Math.max(...times) * 1.6, 44, 452, true);
  const y = axis(0, 1.08 * greatestError, 305, 8, false);
  const chart = byId("scatter");
  chart.append(...grid(x, y, (t) => `${brief(t)} s`, (e) => `${brief(100 * e)}%`));

  const front = timed.filter((c, i) => timed.slice(0, i).every((o) => o.seconds > c.seconds));
  const steps = front.reverse().map((c, i) =>
    i === 0 ? `M${x.at(c.seconds)} ${y.at(c.error)}` : `H${x.at(c.seconds)}V${y.at(c.error)}`,
  );
  chart.append(svg("path", { class: "front", d: steps.join("") }));

  // A frame has no time, so it is a level line.
  const points = ranked.map((c) => ({ x: isFrame(c) ? x.from : x.at(c.seconds), y: y.at(c.error) }));
  const taken = points.map((p) => ({ x: p.x - 4, y: p.y - 4, width: 8, height: 8 }));
  ranked.forEach((c, i) => {
    const p = points[i];
    const [y1, y2] = c.interval.map((end) => y.at(end ?? c.error));
    const label = svg("text", {}, c.name.length > 22 ? `${c.name.slice(0, 21)}…` : c.name);
    const level = { x1: x.from, x2: x.to, y1: p.y, y2: p.y, opacity: 0.5 };
    chart.append(
      svg(
        "g",
        picking(c, choose),
        svg("title", {}, `${c.name}: ${percent(c.error)}`),
        svg("line", isFrame(c) ? level : { x1: p.x, x2: p.x, y1, y2 }),
        svg("circle", { cx: p.x, cy: p.y, r: 4 }),
        label,
      ),
    );
    placeLabel(label, p, taken, x);
  });
}

/** The pixels along a line, each with its distance from the start. */
function pixelsAlong([from, to]) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return Array.from({ length: steps + 1 }, (_, i) => ({
    distance: (length * i) / steps,
    pixel:
      Math.round(from.y + ((to.y - from.y) * i) / steps) * data.width +
      Math.round(from.x + ((to.x - from.x) * i) / steps),
  }));
}

function showSection({ a, b, standardError }) {
  const points = pixelsAlong(state.line);
  const values = [...a.rgb, ...b.rgb].flatMap((plane) => points.map((p) => plane[p.pixel]));
  const peak = 1.05 * values.reduce((most, value) => Math.max(most, value), data.level / 1000);
  const floor = values.reduce((least, v) => (v > 0 ? Math.min(least, v) : least), peak / 10);
  const isLogarithmic = byId("logarithmic").checked;
  const x = axis(0, Math.max(points.at(-1).distance, 1), 56, 1180, false);
  const y = axis(isLogarithmic ? Math.max(floor, peak / 1e5) : 0, peak, 198, 10, isLogarithmic);
  const trace = (value) =>
    points.map((p) => `${x.at(p.distance)},${clamp(y.at(value(p.pixel)), y.to, y.from)}`);

  const truth = [a, b].find((picture) => picture.entry === report.reference);
  const curves = ["#ff7a6e", "#6fd787", "#6db6f2"].flatMap((colour, c) => {
    const edge = (sign) => trace((i) => truth.rgb[c][i] + 2 * sign * standardError[i]);
    const band = truth ? [...edge(1), ...edge(-1).reverse()] : [];
    const curve = (picture, name) =>
      svg("polyline", {
        class: `curve ${name}`,
        stroke: colour,
        points: trace((i) => picture.rgb[c][i]).join(" "),
      });
    return [
      svg("polygon", { fill: colour, opacity: 0.12, points: band.join(" ") }),
      curve(a, "a"),
      curve(b, "b"),
    ];
  });
  byId("section").replaceChildren(...grid(x, y, (d) => `${brief(d)} px`, brief), ...curves);
  const [from, to] = state.line;
  byId("line-key").textContent =
    `Radiance from (${from.x}, ${from.y}) to (${to.x}, ${to.y}). A is dashed and B is solid.` +
    (truth ? " Bands are about two standard errors of the reference." : "");
}
