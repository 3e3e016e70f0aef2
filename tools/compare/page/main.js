// Joins the controls to the viewer, and starts the page.

/** How opaque a pixel is: faint outside the chosen region, and `unscored` outside them all. */
function opacityOf(unscored) {
  const bit = regionKinds.indexOf(byId("region").value);
  const { regionBits } = shown;
  if (bit < 0) return (i) => (regionBits[i] > 0 ? 255 : unscored);
  return (i) => ((regionBits[i] >> bit) & 1 ? 255 : Math.min(regionBits[i] > 0 ? 255 : unscored, 50));
}

function makePictureLayers() {
  const stops = Number(byId("exposure").value);
  byId("stops").textContent = signed(stops, 2);
  shown.layers.a = tonedLayer(shown.a, stops, opacityOf(255));
  shown.layers.b = tonedLayer(shown.b, stops, opacityOf(255));
}

function makeMapLayers() {
  const { a, b, layers } = shown;
  const scale = Number(byId("scale").value);
  const channels = byId("channel").value.split(",").map(Number);
  const error = signedError(a, b, channels, Number(byId("smoothing").value), shown.regionBits);
  shown.signed = error;
  layers.signed = mapLayer(data.signedPalette, (i) => 0.5 + error[i] / scale / 2, opacityOf(0));
  byId("too-dark").textContent = `darker −${100 * scale}%`;
  byId("too-bright").textContent = `+${100 * scale}% brighter`;

  // FLIP is always against the reference.
  const judged = b.entry === report.reference ? a : b;
  shown.judged = judged;
  layers.flip = mapLayer(data.flipPalette, (i) => judged.flip[i], opacityOf(0));
  byId("tag-flip").textContent =
    `HDR FLIP of ${judged.entry === report.reference ? "the reference's noise" : judged.entry.name}`;
}

/** Brings the whole page into line with A, B and the controls. */
async function refresh() {
  byId("viewer").setAttribute("aria-busy", true);
  const [a, b] = await Promise.all([state.a, state.b].map(pictureOf));
  if (a.entry !== state.a || b.entry !== state.b) return; // A later choice is on its way.
  Object.assign(shown, { a, b });
  for (const side of ["a", "b"]) {
    byId(side).value = entries.indexOf(state[side]);
    byId(`tag-${side}`).textContent = `${side.toUpperCase()}: ${state[side].name}`;
  }
  byId("tag-signed").textContent = "Signed error, B − A";
  for (const node of document.querySelectorAll("tr[data-entry], g[data-entry]")) {
    node.classList.toggle("chosen", entries[node.dataset.entry] === state.b);
  }
  makePictureLayers();
  makeMapLayers();
  showSection(shown);
  drawPanes();
  byId("viewer").setAttribute("aria-busy", false);
}

function choose(candidate, region) {
  state.b = candidate;
  if (region) {
    byId("region").value = region;
    byId("viewer").scrollIntoView();
  }
  refresh();
}

/** Across the middle of the scored pixels, from one end of them to the other. */
function firstLine() {
  let count = 0;
  const middle = shown.regionBits.findIndex((bits) => bits > 0 && ++count > report.pixels / 2);
  const y = Math.floor(middle / data.width);
  const row = shown.regionBits.subarray(y * data.width, (y + 1) * data.width);
  return [row.findIndex(Boolean), row.findLastIndex(Boolean)].map((x) => ({ x, y }));
}

function fillControls() {
  for (const side of ["a", "b"]) {
    const option = (entry) => html("option", { value: entries.indexOf(entry) }, entry.name);
    byId(side).append(...[report.reference, ...ranked].map(option));
  }
  for (const kind of regionKinds.filter((k) => report.regions[k].pixels > 0)) {
    byId("region").append(html("option", { value: kind }, regionTitles[kind]));
  }
  byId("smoothing").value = data.smoothing;
  drawLegend(byId("signed-legend"), data.signedPalette);
  drawLegend(byId("flip-legend"), data.flipPalette);
}

function listenToControls() {
  const on = (event, actions) => {
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener(event, () => {
        action();
        drawPanes();
      });
    }
  };
  const pick = (side) => () => {
    state[side] = entries[byId(side).value];
    refresh();
  };
  on("click", {
    wipe: () => (state.showing = "wipe"),
    flip: () => (state.showing = state.showing === "b" ? "a" : "b"),
    pan: () => (state.tool = "pan"),
    line: () => (state.tool = "line"),
    fit: () => moveView({ x: data.width / 2, y: data.height / 2 }, 1),
    "zoom-in": () => zoomBy(2),
    "zoom-out": () => zoomBy(0.5),
  });
  on("input", { exposure: makePictureLayers });
  on("change", {
    a: pick("a"),
    b: pick("b"),
    region: refresh,
    channel: makeMapLayers,
    scale: makeMapLayers,
    smoothing: makeMapLayers,
    logarithmic: () => showSection(shown),
  });
  const keys = { f: "flip", w: "wipe", 0: "fit", "+": "zoom-in", "-": "zoom-out" };
  document.onkeydown = (event) => {
    const id = keys[event.key.toLowerCase()];
    if (id && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault(); // A focused list would jump to a name with this letter.
      byId(id).click();
    }
  };
  panes.forEach(listenTo);
}

async function start() {
  showHeading();
  showRanking(choose);
  showScatter(choose);
  showRegions(choose);
  showParameters();
  fillControls();
  shown.regionBits = await unpack(data.regionBits);
  shown.standardError = await unpack(data.standardError, data.unit);
  state.line = firstLine();
  await refresh();
  listenToControls();
}

start();
