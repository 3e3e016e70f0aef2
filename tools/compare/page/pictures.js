// Unpacks the pictures, and turns them into layers that a canvas can draw.

const pixelCount = data.width * data.height;

const halfToFloat = Float32Array.from({ length: 1 << 16 }, (_, bits) => {
  const exponent = (bits >> 10) & 31;
  const significand = (bits & 1023) + (exponent > 0 ? 1024 : 0);
  return (bits >> 15 ? -1 : 1) * significand * 2 ** (Math.max(exponent, 1) - 25);
});

/** The inverse of `packed_plane` in page.cpp. */
async function unpack(text, unit = 1) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Float32Array(pixelCount);
  for (let i = 0, bits = 0; i < pixelCount; i++) {
    bits = (bits + bytes[i] + (bytes[pixelCount + i] << 8)) & 0xffff;
    values[i] = halfToFloat[bits] * unit;
  }
  return values;
}

const unpacked = new Map();

/** An entry's red, green and blue planes, and its FLIP. */
function pictureOf(entry) {
  if (!unpacked.has(entry)) {
    const first = 4 * entries.indexOf(entry);
    const planes = [0, 1, 2, 3].map((i) => unpack(data.planes[first + i], i < 3 ? data.unit : 1));
    unpacked.set(
      entry,
      Promise.all(planes).then(([r, g, b, flip]) => ({ entry, rgb: [r, g, b], flip })),
    );
  }
  return unpacked.get(entry);
}

/** `paint` is given the bytes, and a pixel whose red, green and blue it sets. */
function layer(paint, opacity) {
  const image = new ImageData(data.width, data.height);
  for (let i = 0; i < pixelCount; i++) {
    paint(image.data, i);
    image.data[4 * i + 3] = opacity(i);
  }
  const canvas = html("canvas", { width: data.width, height: data.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

const srgbSteps = 16383;
const srgbBytes = Uint8ClampedArray.from({ length: srgbSteps + 1 }, (_, i) => {
  const x = i / srgbSteps;
  return 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
});

/** The curve is that of `tone_map` in core/image/tone.cpp. */
function tonedLayer({ rgb }, stops, opacity) {
  const exposure = 2 ** (data.exposure + stops);
  return layer((bytes, i) => {
    const peak = exposure * Math.max(rgb[0][i], rgb[1][i], rgb[2][i]);
    let gain = exposure;
    let white = 0;
    if (data.filmic && peak > 0.6) {
      const shown = 1 - 0.16 / (peak - 0.2);
      const paleness = (peak - shown) / (peak - shown + 6);
      gain *= (shown / peak) * (1 - paleness);
      white = shown * paleness;
    }
    for (let c = 0; c < 3; c++) {
      const display = Math.min(gain * Math.max(rgb[c][i], 0) + white, 1);
      bytes[4 * i + c] = srgbBytes[Math.round(display * srgbSteps)];
    }
  }, opacity);
}

/** `share` gives a pixel's place along the palette, from 0 to 1. */
function mapLayer(palette, share, opacity) {
  const last = palette.length / 3 - 1;
  return layer((bytes, i) => {
    const colour = 3 * Math.round(clamp(share(i), 0, 1) * last);
    for (let c = 0; c < 3; c++) bytes[4 * i + c] = palette[colour + c];
  }, opacity);
}

function drawLegend(canvas, palette) {
  const context = canvas.getContext("2d");
  for (let x = 0; x < canvas.width; x++) {
    context.fillStyle = `rgb(${palette.slice(3 * x, 3 * x + 3)})`;
    context.fillRect(x, 0, 1, 1);
  }
}

/** Sums over a square of odd `side` about each pixel. */
function boxSums(values, side) {
  const reach = side >> 1;
  const pass = (from, stride, length) =>
    from.map((_, i) => {
      const at = Math.floor(i / stride) % length;
      let total = 0;
      for (let k = -Math.min(reach, at); k <= reach && at + k < length; k++) {
        total += from[i + k * stride];
      }
      return total;
    });
  return reach === 0 ? values : pass(pass(values, 1, data.width), data.width, data.height);
}

/** B less A in some channels, over the reference's mean, averaged over the scored pixels nearby. */
function signedError(a, b, channels, side, regionBits) {
  const weights = regionBits.map((bits) => (bits > 0 ? channels.length * data.level : 0));
  const differences = new Float32Array(pixelCount);
  for (const c of channels) {
    for (let i = 0; i < pixelCount; i++) {
      if (weights[i] > 0) differences[i] += b.rgb[c][i] - a.rgb[c][i];
    }
  }
  const totals = boxSums(weights, side);
  return boxSums(differences, side).map((sum, i) => (totals[i] > 0 ? sum / totals[i] : 0));
}
