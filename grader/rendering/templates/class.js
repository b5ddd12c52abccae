// Sorts and searches the students. Only a page of rows is laid out at first, so that thousands stay quick.
const table = document.getElementById("students");
const search = document.getElementById("search");
const more = document.getElementById("more");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const rows = [...table.tBodies[0].rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  return { element, cells, text: cells.join(" ").toLowerCase() };
});
let limit = Number(more.dataset.pageSize);

function show() {
  const words = search.value.toLowerCase().split(/\s+/);
  let found = 0;
  for (const row of rows) {
    row.element.hidden = !words.every((word) => row.text.includes(word)) || ++found > limit;
  }
  document.getElementById("found").value = `${Math.min(found, limit)} / ${found}`;
  more.hidden = found <= limit;
}

function sortBy(heading) {
  const column = heading.cellIndex;
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  // An empty score is not a zero: it goes last either way.
  rows.sort(({ cells: a }, { cells: b }) => !a[column] - !b[column] || direction * compare(a[column], b[column]));
  table.tBodies[0].replaceChildren();
  for (const row of rows) table.tBodies[0].append(row.element);
  show();
}

for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
search.addEventListener("input", show);
more.addEventListener("click", () => {
  limit = Infinity;
  show();
});
show();
