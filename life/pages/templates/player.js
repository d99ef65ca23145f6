// The player's controls. Each frame is [generation, population, share of the run, packed drawing].

const byId = (id) => document.getElementById(id);
const { frames, ruleFile } = JSON.parse(byId("run").textContent);
const canvas = document.querySelector("canvas");
const slider = byId("slider");

let drawing = null; // the one that is shown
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
  const [generation, population, share, packed] = frames[index];
  const next = await unpack(packed);
  if (index !== slider.valueAsNumber) return; // another frame was asked for meanwhile
  if (drawing) {
    // Each drawing counts from its own top left.
    camera.row += Number(BigInt(drawing.top) - BigInt(next.top));
    camera.column += Number(BigInt(drawing.left) - BigInt(next.left));
  }
  drawing = next;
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
}

// The camera stays still for as long as it has all the cells in view, and not too small.
function follow(anew = false) {
  const { rows, columns, bounded } = drawing;
  const aspect = canvas.clientWidth / canvas.clientHeight;
  const needed = Math.max(columns, rows * aspect, bounded ? 0 : 12 * aspect);
  const reachDown = Math.max(camera.row, rows - camera.row) * aspect;
  const reachAcross = Math.max(camera.column, columns - camera.column);
  const isInView = 2 * Math.max(reachDown, reachAcross) <= camera.span && camera.span < 4 * needed;
  if (anew || bounded || !isInView) {
    const span = needed * (bounded ? 1.04 : 1.6);
    Object.assign(camera, { row: rows / 2, column: columns / 2, span });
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
  if (drawing.rle) {
    byId("rle").textContent = drawing.rle + ruleFile;
    copyText(byId("rle"), byId("status"));
  } else {
    byId("status").textContent = "This generation is too large or has too many states for RLE.";
  }
}

function pickOnPlot(event) {
  if (!event.buttons) return;
  const { left, width } = byId("plot").getBoundingClientRect();
  const distances = frames.map(([, , share]) => Math.abs(share - (event.clientX - left) / width));
  goTo(distances.indexOf(Math.min(...distances)));
}

// Without a pointer, the square in the middle is the one that is described.
function panByKey(down, right) {
  const squares = Math.ceil(camera.span / 30);
  pointed = () => [camera.row, camera.column];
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

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // A control keeps the keys that it has a use for.
  const owners = key === " " ? "button, select" : key.startsWith("arrow") ? "input, select" : "select";
  if (!keys[key] || event.target.matches(owners) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});
slider.addEventListener("input", () => goTo(slider.value));
byId("plot").addEventListener("pointerdown", pickOnPlot);
byId("plot").addEventListener("pointermove", pickOnPlot);
canvas.addEventListener("pointermove", (event) => point(() => board.pointAt(event)));
canvas.addEventListener("mouseleave", () => point(null));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(2 ** (-event.deltaY / 300), board.pointAt(event));
});
new ResizeObserver(redraw).observe(canvas);
show(0).then(fit);
