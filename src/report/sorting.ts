// The script of a report's page. A heading sorts its table upward, then downward, and then as it was.
export const SORTING_SCRIPT = String.raw`
const { compare } = new Intl.Collator('en', { numeric: true });
function numberIn(cell) {
  const text = cell.tagName === 'TD' && /^[\s▲▼<]*([−+]?\d[\d,]*\.?\d*)(?![\w-])/.exec(cell.textContent)?.[1];
  return text ? Number(text.replace('−', '-').replaceAll(',', '')) : NaN;
}
for (const table of document.querySelectorAll('table:has(button)')) {
  const rows = [...table.tBodies[0].rows];
  table.tHead.onclick = ({ target }) => {
    const heading = target.closest('th');
    if (!heading) return;
    const order = { null: 'ascending', ascending: 'descending' }[heading.getAttribute('aria-sort')];
    for (const other of heading.parentNode.cells) other.removeAttribute('aria-sort');
    if (order) heading.setAttribute('aria-sort', order);
    const sign = { ascending: 1, descending: -1 }[order] ?? 0;
    const byColumn = (...pair) => {
      const [a, b] = pair.map((row) => row.cells[heading.cellIndex]);
      const [x, y] = [a, b].map(numberIn);
      // What has no number comes last, either way.
      return sign && (isNaN(x) - isNaN(y) || sign * (isNaN(x) ? compare(a.textContent, b.textContent) : x - y));
    };
    table.tBodies[0].append(...rows.toSorted(byColumn));
  };
}
`;
