// Sorts the students by the column whose heading is pressed, and reverses that on a second press.

const table = document.getElementById("students");
const headings = [...table.tHead.rows[0].cells];

function compare(a, b) {
  return Number(a) - Number(b) || a.localeCompare(b, undefined, { numeric: true });
}

for (const [column, heading] of headings.entries()) {
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const each of headings) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const text = (row) => row.cells[column].textContent;
    const rows = [...table.tBodies[0].rows].sort((a, b) => sign * compare(text(a), text(b)));
    table.tBodies[0].append(...rows);
  });
}
