// The page's data and state, and helpers that build elements. Names are only ever set as text.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const report = data.report;
const entries = [report.reference, ...report.candidates];
const ranked = [...report.candidates].sort((a, b) => a.error - b.error);

const regionKinds = Object.keys(report.regions);
const regionTitles = {
  lit: "lit",
  terminator: "terminator",
  cast_shadow: "cast shadow",
  back_lit: "thin and back-lit",
  unlit: "facing away",
  high_curvature: "high curvature",
};

/** What the user has chosen. Positions are in the picture's pixels. */
const state = {
  a: report.reference,
  b: ranked[0],
  showing: "wipe", // Or "a" or "b".
  wipe: 0.5, // Of the pane's width.
  tool: "pan",
  zoom: 1, // Times the size that fits.
  centre: { x: data.width / 2, y: data.height / 2 },
  line: null,
  pointer: null,
};

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("scatter").namespaceURI, tag), attributes, children);

const clamp = (value, least, greatest) => Math.min(Math.max(value, least), greatest);
const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);
const signed = (value, digits) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(digits);
const brief = (value) => String(Number(value.toPrecision(3)));
const isFrame = (entry) => entry.type === "image";

function intervalText([low, high]) {
  return low === null ? "unknown" : `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`;
}
