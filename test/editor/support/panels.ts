/** Brings a panel to the front by its tab. */
export async function openTab({ page, panel }, id, title) {
  await page.locator('.dv-tab').getByText(title, { exact: true }).click();
  return panel(id);
}

/** For `expect.poll`. */
export const textOf = (locator) => () => locator.innerText();

/** The cells in view under one heading of the spreadsheet. */
export function cellsOf(sheet, title) {
  return sheet.evaluate((panel, wanted) => {
    const column = [...panel.querySelectorAll('th')].findIndex((heading) => heading.textContent === wanted);
    return [...panel.querySelectorAll('tbody tr')].map((row) => row.cells[column]?.textContent);
  }, title);
}
