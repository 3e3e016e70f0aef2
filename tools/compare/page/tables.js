// The parts of the page that are text.

function showHeading() {
  const { type, spp, noise, seconds, cached, flip } = report.reference;
  document.title = `${report.material} in ${data.file}`;
  byId("title").textContent = document.title;
  byId("facts").textContent = [
    `Reference: ${type}, ${spp} samples, ${brief(seconds)} s${cached ? " (cached)" : ""}`,
    `its noise is ${percent(noise)}, which alone scores FLIP ${flip.toFixed(3)}`,
    `${report.pixels.toLocaleString("en")} pixels scored of ${data.width} × ${data.height}`,
  ].join("  ·  ");
  const warnings = [
    ...report.candidates.flatMap(({ name, warnings }) => warnings.map((w) => `${name}: ${w}`)),
    ...entries.filter((e) => e.lost_paths > 0).map((e) => `${e.name} lost ${e.lost_paths} paths`),
    ...report.skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`),
  ];
  byId("warnings").append(...warnings.map((warning) => html("li", {}, warning)));
}

function nameCell({ name, type }) {
  const kind = name === type ? [] : [" ", html("small", {}, type)];
  return html("td", { class: "name", title: name }, name, ...kind);
}

const tieText = ({ tied_with }) => (tied_with.length ? `Tied with ${tied_with.join(", ")}` : "");

/** The end of an axis that shows every candidate's error. */
const greatestError = Math.max(1e-3, ...ranked.map((c) => c.interval[1] ?? c.error));

function errorBar({ error, interval }) {
  const x = (value) => `${(100 * (value ?? error)) / greatestError}%`;
  return svg(
    "svg",
    {},
    svg("rect", { width: x(error), height: 12, rx: 2 }),
    svg("line", { x1: x(interval[0]), x2: x(interval[1]), y1: 6, y2: 6 }),
  );
}

/** Makes an element stand for a candidate, by pointer or keyboard. */
function picking(candidate, choose) {
  return {
    class: "pick",
    tabindex: 0,
    "data-entry": entries.indexOf(candidate),
    onclick: () => choose(candidate),
    onkeydown: (event) => void (event.key === "Enter" && choose(candidate)),
  };
}

function showRanking(choose) {
  const titles = ["Error", "95% interval", "", "HDR FLIP", "LDR FLIP", "Bias R, G, B (%)", "Time"];
  const row = (c) =>
    html(
      "tr",
      picking(c, choose),
      html("td", { title: tieText(c) }, (c.tied_with.length ? "=" : "") + c.rank),
      nameCell(c),
      html("td", {}, percent(c.error)),
      html("td", {}, html("small", {}, intervalText(c.interval))),
      html("td", { class: "bar" }, errorBar(c)),
      html("td", {}, c.flip.toFixed(3)),
      html("td", {}, c.ldr_flip.toFixed(3)),
      html("td", {}, html("small", {}, c.bias.map((b) => signed(100 * b, 1)).join("  "))),
      html("td", { title: `${c.spp} samples` }, isFrame(c) ? "–" : `${c.seconds.toFixed(2)} s`),
    );
  byId("ranking").append(
    html("tr", {}, html("th", {}), html("th", {}), ...titles.map((t) => html("th", {}, t))),
    ...ranked.map(row),
  );
}

function showRegions(choose) {
  const heading = (kind) => {
    const share = percent(report.regions[kind].pixels / report.pixels);
    return html("th", {}, regionTitles[kind], html("small", {}, `${share} of pixels`));
  };
  const cell = (candidate, kind) => {
    const verdict = candidate.regions[kind];
    if (!verdict || verdict.error === null) return html("td", {}, "–");
    const heat = 0.5 * Math.min(verdict.error, 1);
    const mark = verdict.tied_with.length ? "= " : "";
    return html(
      "td",
      {
        ...picking(candidate, () => choose(candidate, kind)),
        style: `background: rgb(214 72 60 / ${heat.toFixed(3)})`,
        title: `Bias ${verdict.bias.map((b) => signed(100 * b, 1))}%. ${tieText(verdict)}`,
      },
      html("span", { class: verdict.rank === 1 ? "best" : "" }, mark + percent(verdict.error)),
      " ",
      html("small", {}, intervalText(verdict.interval)),
    );
  };
  byId("regions").append(
    html("tr", {}, html("th", {}), ...regionKinds.map(heading)),
    ...ranked.map((c) => html("tr", {}, nameCell(c), ...regionKinds.map((k) => cell(c, k)))),
  );
  byId("regions-note").textContent =
    "Each error is over the reference's mean in that region, with its 95% interval. The best are " +
    `in orange, and = marks a tie. Thin is under ${brief(report.reach_mm)} mm, and high curvature ` +
    `is a radius under ${brief(report.reach_mm / 2)} mm. Click a cell to view those pixels.`;
}

/** JSON, with whatever is short on one line. */
function pretty(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(
    ([key, item]) => (open === "{" ? `${JSON.stringify(key)}: ` : "") + pretty(item, indent + "  "),
  );
  const line = open + parts.join(", ") + close;
  if (line.length < 44) return line;
  return `${open}\n${indent}  ${parts.join(`,\n${indent}  `)}\n${indent}${close}`;
}

function showParameters() {
  const block = (title, remark, text) =>
    html(
      "details",
      {},
      html("summary", {}, title, " ", html("small", {}, remark)),
      html("pre", {}, text),
    );
  byId("parameters").append(
    ...[report.reference, ...ranked].map((e) =>
      isFrame(e)
        ? block(e.name, "image", e.file)
        : block(e.name, `${e.spp} samples, noise ${percent(e.noise)}`, pretty(e.parameters)),
    ),
    block("The whole scene", `pellucid ${data.version}`, pretty(data.scene)),
  );
}
