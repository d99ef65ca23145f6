// Draws a board on a canvas. life/pages/drawing.py describes the drawings.

const OUTSIDE = "#05070a";
const FIRST_CHARACTER = "0".charCodeAt(0);
const [FEWEST_SQUARES, MOST_SQUARES] = [3, 1e62]; // across a canvas

// Which part of a drawing is seen. Boards that share a camera move together.
class Camera {
  row = 0; // the point in the middle of the canvas, from the drawing's top left
  column = 0;
  span = 20; // the squares across the canvas

  constructor(onMove) {
    this.onMove = onMove;
  }

  pan(rows, columns) {
    this.row += rows;
    this.column += columns;
    this.onMove();
  }

  // The given point stays where it is on the screen.
  zoom(factor, [row, column] = [this.row, this.column]) {
    const span = clamp(this.span / factor, FEWEST_SQUARES, MOST_SQUARES);
    const share = 1 - span / this.span;
    this.span = span;
    this.pan((row - this.row) * share, (column - this.column) * share);
  }
}

class Board {
  // `onTap` is given the row and the column of a square that is clicked or touched.
  constructor(canvas, camera, onTap) {
    Object.assign(this, { canvas, camera, pen: canvas.getContext("2d") });
    this.followPointers(onTap);
  }

  // One pointer drags the board, and two pinch it.
  followPointers(onTap) {
    const { canvas, camera } = this;
    const pressed = new Map();
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, event);
      travelled = 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      const before = pressed.get(event.pointerId);
      if (!before) return;
      const other = [...pressed.values()].find((each) => each !== before);
      pressed.set(event.pointerId, event);
      travelled += distance(before, event);
      if (other) {
        camera.zoom(distance(event, other) / distance(before, other), this.pointAt(other));
      } else {
        const [from, to] = [this.pointAt(before), this.pointAt(event)];
        camera.pan(from[0] - to[0], from[1] - to[1]);
      }
    });
    canvas.addEventListener("pointerup", (event) => {
      if (travelled < 8) onTap(...this.pointAt(event).map(Math.floor));
    });
    canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  }

  // The row and the column under a pointer, with their fractions.
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { row, column, span } = this.camera;
    const size = width / span;
    return [row + (clientY - top - height / 2) / size, column + (clientX - left - width / 2) / size];
  }

  // Where a row or a column begins, in pixels. A canvas draws wrongly with numbers far outside it.
  y(row) {
    return Math.round(clamp(this.height / 2 + (row - this.camera.row) * this.size, -1e5, 1e5));
  }

  x(column) {
    return Math.round(clamp(this.width / 2 + (column - this.camera.column) * this.size, -1e5, 1e5));
  }

  // The x, y, width and height in pixels of some squares.
  rectangle(row, column, rows = 1, columns = 1) {
    const [x, y] = [this.x(column), this.y(row)];
    return [x, y, this.x(column + columns) - x, this.y(row + rows) - y];
  }

  draw({ rows, columns, dot, bounded, legend, strips }) {
    const { canvas, pen } = this;
    this.width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    this.height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.size = this.width / this.camera.span;
    const gap = dot * this.size < 6 * devicePixelRatio ? 0 : 1; // between squares
    const [background] = legend[0];
    pen.fillStyle = bounded ? OUTSIDE : background;
    pen.fillRect(0, 0, this.width, this.height);
    let ink = (pen.fillStyle = background); // setting the same color again is slow
    pen.fillRect(...this.rectangle(0, 0, rows, columns));
    if (bounded) this.outline([0, 0, rows, columns], "#454f60", -1);
    pen.font = `${0.7 * this.size}px monospace`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const [row, column, characters] of placed(strips)) {
      const y = this.y(row * dot);
      const height = this.y((row + 1) * dot) - y || 1; // a lone cell gets at least a pixel
      if (y > this.height || y + height < 0) continue;
      for (let at = 0; at < characters.length; at++) {
        const [color, , symbol] = legend[characters.charCodeAt(at) - FIRST_CHARACTER];
        if (color === background && !symbol) continue;
        const x = this.x((column + at) * dot);
        const width = this.x((column + at + 1) * dot) - x || 1;
        if (x > this.width || x + width < 0) continue;
        if (ink !== color) pen.fillStyle = ink = color;
        pen.fillRect(x, y, width - gap, height - gap);
        if (symbol && gap) {
          pen.fillStyle = ink = isLight(color) ? "#000" : "#c9d1dd";
          pen.fillText(symbol, x + width / 2, y + height / 2, 0.8 * width);
        }
      }
    }
  }

  // A line just inside some squares, or outside them if its thickness is negative.
  outline(squares, color, thickness, dashes = []) {
    const [x, y, width, height] = this.rectangle(...squares);
    const inset = thickness * devicePixelRatio;
    this.pen.strokeStyle = color;
    this.pen.lineWidth = Math.abs(inset);
    this.pen.setLineDash(dashes.map((length) => length * devicePixelRatio));
    this.pen.strokeRect(x + inset / 2, y + inset / 2, width - inset, height - inset);
  }
}

function clamp(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

// The strips with their own rows and columns, in place of the distances between them.
function placed(strips) {
  let [row, column] = [0, 0];
  return strips.map(([down, right, characters]) => [(row += down), (column += right), characters]);
}

function isLight(color) {
  const [red, green, blue] = color.match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return 0.3 * red + 0.6 * green + 0.1 * blue > 110;
}

// Such as "Row 2, column 5: ConwayCell(alive=True)", or nothing beyond a board's edges.
function describe(drawing, row, column) {
  const { top, left, rows, columns, dot, bounded, legend, strips } = drawing;
  if (bounded && (row < 0 || column < 0 || row >= rows || column >= columns)) return "";
  const [y, x] = [Math.floor(row / dot), Math.floor(column / dot)];
  const strip = placed(strips).findLast(([stripRow, stripColumn]) => stripRow === y && stripColumn <= x);
  const character = strip?.[2][x - strip[1]] ?? "0";
  const [, words] = legend[character.charCodeAt(0) - FIRST_CHARACTER];
  const place = (origin, dots) => BigInt(origin) + BigInt(dots) * BigInt(dot);
  return `Row ${place(top, y)}, column ${place(left, x)}: ${words}`;
}

// A browser may refuse the clipboard. The text is then shown and selected, for the reader to copy.
async function copyText(element, status) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    status.textContent = "Copied.";
  } catch {
    element.hidden = false;
    element.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(element);
    status.textContent = "Copy the selected text.";
  }
}
