// The three panes, which share one view.

const panes = ["picture", "signed", "flip-map"].map(byId);

/** The unpacked pictures that are on show, and the layers made from them. */
const shown = { layers: {} };

/** Where the picture lies in a pane, in CSS pixels. */
function placement(pane) {
  const fit = Math.min(pane.clientWidth / data.width, pane.clientHeight / data.height);
  const scale = fit * state.zoom;
  return {
    scale,
    left: pane.clientWidth / 2 - scale * state.centre.x,
    top: pane.clientHeight / 2 - scale * state.centre.y,
  };
}

function pointIn(pane, event) {
  const { scale, left, top } = placement(pane);
  return { x: (event.offsetX - left) / scale, y: (event.offsetY - top) / scale };
}

const nearestPixel = ({ x, y }) => ({
  x: clamp(Math.floor(x), 0, data.width - 1),
  y: clamp(Math.floor(y), 0, data.height - 1),
});

/** Strokes a path in white with a dark edge, so that it shows on anything. */
function outline(context, path) {
  for (const [colour, width] of [["#0008", 3], ["#fff", 1.25]]) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke(new Path2D(path));
  }
}

/** `right` is drawn from `split` across, and `left` before that. */
function drawPane(pane, left, right = left, split = 0) {
  const [width, height] = [pane.clientWidth, pane.clientHeight];
  pane.width = Math.round(width * devicePixelRatio);
  pane.height = Math.round(height * devicePixelRatio);
  const context = pane.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  const at = placement(pane);
  context.imageSmoothingEnabled = at.scale * devicePixelRatio < 3;
  context.imageSmoothingQuality = at.scale < 1 ? "high" : "low";
  for (const [image, from, to] of [[left, 0, split], [right, split, width]]) {
    context.save();
    context.clip(new Path2D(`M${from} 0H${to}V${height}H${from}Z`));
    context.drawImage(image, at.left, at.top, at.scale * data.width, at.scale * data.height);
    context.restore();
  }

  const place = ({ x, y }) => `${at.left + at.scale * (x + 0.5)} ${at.top + at.scale * (y + 0.5)}`;
  const ring = (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const [from, to] = state.line.map(place);
  context.globalAlpha = 0.6;
  outline(context, `M${from}${ring(3)}M${from}L${to}`);
  context.globalAlpha = 1;
  if (state.pointer) {
    const side = Math.max(at.scale, 7);
    outline(context, `M${place(state.pointer)}m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`);
  }
  if (left !== right) {
    outline(context, `M${split} 0V${height - 46}M${split} ${height - 32}${ring(14)}` +
      `m10 -5l-5 5l5 5m8 -10l5 5l-5 5M${split} ${height - 18}V${height}`);
  }
}

function readout() {
  if (!state.pointer) return "Point at a pixel to read it.";
  const { x, y } = state.pointer;
  const i = y * data.width + x;
  const colour = ({ rgb }) => rgb.map((plane) => plane[i].toPrecision(3).padEnd(9)).join(" ");
  const kinds = regionKinds.filter((_, bit) => (shown.regionBits[i] >> bit) & 1);
  const where = kinds.map((kind) => regionTitles[kind]).join(", ") || "not scored";
  const errors = `B − A ${signed(100 * shown.signed[i], 1)}%  FLIP ${shown.judged.flip[i].toFixed(3)}`;
  return `A ${colour(shown.a)} (${x}, ${y}) ${where}\nB ${colour(shown.b)} ${kinds.length ? errors : ""}`;
}

function drawPanes() {
  const { layers } = shown;
  if (state.showing === "wipe") {
    drawPane(panes[0], layers.a, layers.b, Math.round(state.wipe * panes[0].clientWidth));
  } else {
    drawPane(panes[0], layers[state.showing]);
  }
  drawPane(panes[1], layers.signed);
  drawPane(panes[2], layers.flip);
  byId("tag-a").hidden = state.showing === "b";
  byId("tag-b").hidden = state.showing === "a";
  byId("zoom").textContent = `${Math.round(100 * placement(panes[0]).scale)}%`;
  byId("readout").textContent = readout();
  const pressed = [state.tool, state.showing === "wipe" ? "wipe" : "flip"];
  for (const id of ["wipe", "flip", "pan", "line"]) {
    byId(id).setAttribute("aria-pressed", pressed.includes(id));
  }
}

function moveView(centre, zoom = state.zoom) {
  state.zoom = zoom;
  state.centre = { x: clamp(centre.x, 0, data.width), y: clamp(centre.y, 0, data.height) };
  drawPanes();
}

/** The point `about` stays where it is on the screen. */
function zoomBy(factor, about = state.centre) {
  const zoom = clamp(state.zoom * factor, 0.5, Math.max(data.width, data.height, 16) / 8);
  const towards = (key) => about[key] + ((state.centre[key] - about[key]) * state.zoom) / zoom;
  moveView({ x: towards("x"), y: towards("y") }, zoom);
}

/** What a drag from here would do: its cursor, and a handler for each move. */
function gestureAt(pane, event) {
  const start = pointIn(pane, event);
  const isOnWipe = Math.abs(event.offsetX - state.wipe * pane.clientWidth) < 14;
  if (pane === panes[0] && state.showing === "wipe" && isOnWipe && !event.shiftKey) {
    const drag = (move) => (state.wipe = clamp(move.offsetX / pane.clientWidth, 0, 1));
    return { cursor: "ew-resize", drag };
  }
  if (state.tool === "line" || event.shiftKey) {
    const drag = (move) => {
      state.line = [start, pointIn(pane, move)].map(nearestPixel);
      showSection(shown);
    };
    return { cursor: "crosshair", drag };
  }
  const drag = (move) => {
    const now = pointIn(pane, move);
    moveView({ x: state.centre.x + start.x - now.x, y: state.centre.y + start.y - now.y });
  };
  return { cursor: "grab", drag };
}

function listenTo(pane) {
  let gesture = null;
  const follow = (event) => {
    gesture?.drag(event);
    const { x, y } = pointIn(pane, event);
    const isInside = x >= 0 && y >= 0 && x < data.width && y < data.height;
    state.pointer = isInside ? nearestPixel({ x, y }) : null;
    pane.style.cursor = (gesture ?? gestureAt(pane, event)).cursor;
    drawPanes();
  };
  pane.onpointermove = follow;
  pane.onpointerdown = (event) => {
    if (event.button !== 0) return;
    follow(event);
    pane.setPointerCapture(event.pointerId);
    gesture = gestureAt(pane, event);
  };
  pane.onpointerup = pane.onpointercancel = () => (gesture = null);
  pane.onpointerleave = () => {
    state.pointer = null;
    drawPanes();
  };
  const onWheel = (event) => {
    event.preventDefault();
    zoomBy(2 ** clamp(-event.deltaY / 240, -1, 1), pointIn(pane, event));
  };
  pane.addEventListener("wheel", onWheel, { passive: false });
  new ResizeObserver(drawPanes).observe(pane);
}
