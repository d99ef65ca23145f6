// A report's boards and copy buttons. life/grading/comparison.py makes the data.

const WRONG = "#ff3b30";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LEAST_SQUARE = 21; // pixels, at which a symbol can be read

function showComparison(root) {
  const { frames, first, square, around } = JSON.parse(root.querySelector("script").textContent);
  const button = (name) => root.querySelector(`[name=${name}]`);
  const canvases = [...root.querySelectorAll("canvas")];
  const { rows, columns } = frames[first].boards[1];
  const camera = new Camera(draw);
  const boards = canvases.map((canvas) => new Board(canvas, camera, choose));
  let index = first;
  let chosen = square;

  const isChosen = ([row, column]) => row === chosen[0] && column === chosen[1];
  const isOnBoard = (row, column) => row >= 0 && column >= 0 && row < rows && column < columns;

  function draw() {
    const { boards: drawings, wrong, captions, summary } = frames[index];
    const [, , arrangement = 0] = wrong.find(isChosen) ?? [];
    boards.forEach((board, n) => {
      board.canvas.style.visibility = drawings[n] ? "" : "hidden";
      board.canvas.parentNode.querySelector("span").textContent = captions[n];
      if (drawings[n]) board.draw(drawings[n]);
    });
    for (const [row, column] of wrong) markAsWrong(boards[2], row, column);
    around.forEach(([down, right], bit) => {
      const neighbor = [chosen[0] + down, chosen[1] + right];
      if ((arrangement >> bit) & 1 && isOnBoard(...neighbor)) {
        boards[0].outline(neighbor, "#000", 2);
        boards[0].outline(neighbor, "#4fd8ff", 2, [4, 2]);
      }
    });
    for (const board of boards) board.outline(chosen, "#fff", -2);
    root.querySelector(".generation").textContent = summary;
    root.querySelector(".square").textContent = describe(drawings[2], ...chosen);
    // A button that was really disabled would lose the keyboard's focus.
    button("earlier").ariaDisabled = index === 0;
    button("later").ariaDisabled = index === frames.length - 1;
    button("previous").ariaDisabled = button("next").ariaDisabled = !wrong.length;
  }

  // The camera shows the whole board if it fits, and otherwise keeps the chosen square in view.
  function choose(row, column) {
    if (!isOnBoard(row, column)) return;
    chosen = [row, column];
    const centered = (now, at, length, span) => {
      if (length < span) return length / 2;
      const middle = Math.abs(at + 0.5 - now) < span / 2 - 1.5 ? now : at + 0.5;
      return clamp(middle, span / 2 - 0.2, length - span / 2 + 0.2);
    };
    const shape = canvases[1].clientHeight / canvases[1].clientWidth;
    camera.row = centered(camera.row, row, rows, camera.span * shape);
    camera.column = centered(camera.column, column, columns, camera.span);
    draw();
  }

  function goToWrong(step) {
    const { wrong } = frames[index];
    const at = wrong.findIndex(isChosen);
    if (wrong.length) choose(...wrong.at(at < 0 ? 0 : (at + step) % wrong.length));
  }

  function goToFrame(step) {
    if (!frames[index + step]) return;
    index += step;
    const { wrong } = frames[index];
    choose(...(wrong.find(isChosen) ?? wrong[0] ?? chosen));
  }

  function zoom(factor) {
    camera.zoom(factor);
    choose(...chosen);
  }

  button("earlier").addEventListener("click", () => goToFrame(-1));
  button("later").addEventListener("click", () => goToFrame(1));
  button("previous").addEventListener("click", () => goToWrong(-1));
  button("next").addEventListener("click", () => goToWrong(1));
  button("in").addEventListener("click", () => zoom(1.5));
  button("out").addEventListener("click", () => zoom(1 / 1.5));
  root.querySelector(".boards").addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    choose(chosen[0] + ARROWS[event.key][0], chosen[1] + ARROWS[event.key][1]);
  });

  const readable = Math.max(5, canvases[1].clientWidth / LEAST_SQUARE);
  camera.span = Math.min(readable, Math.max(rows, columns, 4) + 0.5);
  for (const canvas of canvases) canvas.style.aspectRatio = Math.max(1, camera.span / (rows + 0.5));
  choose(...chosen);
  new ResizeObserver(draw).observe(canvases[1]);
}

// The black corner shows a wrong square also to a reader who cannot see red.
function markAsWrong(board, row, column) {
  const [x, y, width, height] = board.rectangle(row, column);
  board.outline([row, column], WRONG, Math.min(4, width / devicePixelRatio / 8));
  const corner = new Path2D(`M${x} ${y} h${0.4 * width} L${x} ${y + 0.4 * height} Z`);
  board.pen.fillStyle = "#000";
  board.pen.fill(corner);
  board.pen.strokeStyle = "#fff";
  board.pen.lineWidth = devicePixelRatio;
  board.pen.stroke(corner);
}

document.querySelectorAll(".comparison").forEach(showComparison);
for (const root of document.querySelectorAll(".copyable")) {
  const copy = () => copyText(root.querySelector("pre"), root.querySelector("output"));
  root.querySelector("button").addEventListener("click", copy);
}
