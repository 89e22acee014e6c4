/** A line for each tenth of a table, which suits a terminal and a log file alike. */
export function showProgress(): (model: string, copied: number, total: number) => void {
  let shown = '';
  return (model, copied, total) => {
    const step = `${model} ${Math.floor((10 * copied) / total)}`;
    if (step !== shown) console.log(`${model}: ${copied} of ${total} rows`);
    shown = step;
  };
}
