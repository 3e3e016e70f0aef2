// Runs exported passes in WebGL 2. Pictures are flat lists of RGBA floats.
const gl = document.createElement("canvas").getContext("webgl2");
gl.getExtension("EXT_color_buffer_float");

function texture(width, height, numbers, isTable) {
  const made = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, made);
  // Tables are half floats and are filtered, as in an engine.
  gl.texImage2D(gl.TEXTURE_2D, 0, isTable ? gl.RGBA16F : gl.RGBA32F, width, height, 0, gl.RGBA,
                gl.FLOAT, numbers && new Float32Array(numbers));
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
    gl.texParameteri(gl.TEXTURE_2D, filter, isTable ? gl.LINEAR : gl.NEAREST);
  }
  return made;
}

function compile(fragment) {
  const vertex = `#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

// Each pass has a `source` and may have `inputs` of its own. What it draws is the next one's
// `light_buffer`. A texture among the inputs has a `width`, a `height` and `numbers`.
function run(side, shared, passes) {
  let numbers = null;
  for (const pass of passes) {
    const inputs = {...shared, ...pass.inputs, light_buffer: {width: side, height: side, numbers}};
    const program = compile(pass.source);
    gl.useProgram(program);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D,
                            texture(side, side, null), 0);
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); ++i) {
      const {name, type} = gl.getActiveUniform(program, i);
      const [place, value] = [gl.getUniformLocation(program, name), inputs[name]];
      if (type === gl.SAMPLER_2D) {
        gl.activeTexture(gl.TEXTURE0 + i);
        texture(value.width, value.height, value.numbers, name.endsWith("_table"));
        gl.uniform1i(place, i);
      } else {
        gl[`uniform${value.length}${type === gl.INT_VEC2 ? "i" : "f"}v`](place, value);
      }
    }
    gl.viewport(0, 0, side, side);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    numbers = new Float32Array(side * side * 4);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.FLOAT, numbers);
    if (gl.getError() !== gl.NO_ERROR) throw Error("WebGL refused a call");
  }
  return Array.from(numbers);
}
