// The player's controls. life/export/player.py makes the data.

const byId = (id) => document.getElementById(id);
const { frames, ruleFile } = JSON.parse(byId("run").textContent);
const canvas = document.querySelector("canvas");
const slider = byId("slider");

let shown = 0; // the index of the frame on the canvas
let drawing = null; // that frame, unpacked
let pointed = null; // gives the point whose square is described
let isFollowing = true; // the camera keeps the cells in view, until the reader moves it
let playback = null; // while playing: the time and the frame of the last tick

const camera = new Camera(() => {
  isFollowing = false;
  redraw();
});
const board = new Board(canvas, camera, (row, column) => point(() => [row, column]));

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

async function show(wanted) {
  slider.value = wanted; // which keeps it within the run
  const index = slider.valueAsNumber;
  const { generation, population, share, packed } = frames[index];
  const next = await unpack(packed);
  if (index !== slider.valueAsNumber) return; // another frame was asked for meanwhile
  if (drawing) {
    // Each drawing counts from its own top left.
    camera.row += Number(BigInt(drawing.top) - BigInt(next.top));
    camera.column += Number(BigInt(drawing.left) - BigInt(next.left));
  }
  [shown, drawing] = [index, next];
  byId("generation").textContent = generation;
  byId("population").textContent = population;
  slider.setAttribute("aria-valuetext", generation);
  byId("marker").style.left = `${100 * share}%`;
  byId("status").textContent = "";
  byId("rle").hidden = true;
  redraw();
}

function redraw() {
  if (!drawing) return;
  if (isFollowing) follow();
  board.draw(drawing);
  point(pointed);
}

function point(where) {
  pointed = where;
  const words = where && drawing ? describe(drawing, ...where().map(Math.floor)) : "";
  byId("square").textContent = words;
  byId("square").hidden = !words;
  if (words && where === middle) board.outline(middle().map(Math.floor), "#fff", -1);
}

// The camera stays still for as long as it has the frame's focus in view, and not too small.
function follow(anew = false) {
  const [top, left, rows, columns] = drawing.focus;
  const [row, column] = [top + rows / 2, left + columns / 2];
  const aspect = canvas.clientWidth / canvas.clientHeight;
  const needed = Math.max(columns, rows * aspect, drawing.bounded ? 0 : 12 * aspect);
  const neededDown = (2 * Math.abs(row - camera.row) + rows) * aspect;
  const neededAcross = 2 * Math.abs(column - camera.column) + columns;
  const isInView = Math.max(neededDown, neededAcross) <= camera.span && camera.span < 3 * needed;
  if (anew || drawing.bounded || !isInView) {
    Object.assign(camera, { row, column, span: needed * (drawing.bounded ? 1.04 : 1.4) });
  }
}

function fit() {
  isFollowing = true;
  follow(true);
  redraw();
}

function pause() {
  playback = null;
  byId("play").textContent = "Play";
}

async function playOrPause() {
  if (playback) return pause();
  const own = (playback = { time: performance.now(), index: slider.valueAsNumber });
  if (own.index === frames.length - 1) own.index = 0;
  byId("play").textContent = "Pause";
  while (playback === own) {
    const now = performance.now();
    // Frames are skipped if drawing is slow, but not for the time that the page was hidden.
    own.index += (Math.min(now - own.time, 250) / 1000) * byId("speed").value;
    own.time = now;
    if (own.index >= frames.length - 1) pause();
    if (Math.floor(own.index) !== slider.valueAsNumber) await show(Math.floor(own.index));
    await new Promise(requestAnimationFrame);
  }
}

function goTo(index) {
  pause();
  show(index);
}

function copyRle() {
  pause();
  slider.value = shown; // which calls off a frame that is still being unpacked
  if (drawing.refusal) {
    byId("status").textContent = `No RLE: ${drawing.refusal}.`;
  } else {
    byId("rle").textContent = drawing.rle + ruleFile;
    copyText(byId("rle"), byId("status"));
  }
}

function pickOnPlot(event) {
  const { left, width } = byId("plot").getBoundingClientRect();
  const distances = frames.map(({ share }) => Math.abs(share - (event.clientX - left) / width));
  goTo(distances.indexOf(Math.min(...distances)));
}

function middle() {
  return [camera.row, camera.column];
}

// Without a pointer, the square in the middle is outlined and described.
function panByKey(down, right) {
  const squares = Math.ceil(camera.span / 30);
  pointed = middle;
  camera.pan(down * squares, right * squares);
}

const buttons = {
  play: playOrPause,
  back: () => goTo(slider.valueAsNumber - 1),
  step: () => goTo(slider.valueAsNumber + 1),
  in: () => camera.zoom(1.5),
  out: () => camera.zoom(1 / 1.5),
  fit,
  copy: copyRle,
};
const keys = {
  " ": buttons.play,
  b: buttons.back,
  n: buttons.step,
  "+": buttons.in,
  "=": buttons.in,
  "-": buttons.out,
  f: fit,
  arrowup: () => panByKey(-1, 0),
  arrowdown: () => panByKey(1, 0),
  arrowleft: () => panByKey(0, -1),
  arrowright: () => panByKey(0, 1),
};

for (const [id, action] of Object.entries(buttons)) {
  byId(id).addEventListener("click", (event) => {
    // After a click with a pointer, Space should play, and not press this button again.
    if (event.detail) canvas.focus({ preventScroll: true });
    action();
  });
}
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // A control keeps the keys that it has a use for.
  if (key === " " && event.target.matches("button, select")) return;
  if (key.startsWith("arrow") && event.target.matches("input, select")) return;
  if (!keys[key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});
slider.addEventListener("input", () => goTo(slider.value));
byId("plot").addEventListener("click", pickOnPlot);
byId("plot").addEventListener("mousemove", (event) => event.buttons === 1 && pickOnPlot(event));
canvas.addEventListener("mousemove", (event) => point(() => board.pointAt(event)));
canvas.addEventListener("mouseleave", () => point(null));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(2 ** (-event.deltaY / 300), board.pointAt(event));
});
new ResizeObserver(redraw).observe(canvas);
show(0).then(fit);
