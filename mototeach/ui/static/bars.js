// Moves the bars of a chart that is already drawn. The server need not hear of it.

function moveBars(stage, { title, top, layers }) {
  const quietly = { sync: false };
  const named = new Map([...stage.references()].map((model) => [model.name, model]));
  const chart = named.get("chart");
  if (!chart) return;
  chart.title.setv({ text: title }, quietly);
  chart.y_range.setv({ end: top }, quietly);
  for (const [name, columns] of Object.entries(layers)) {
    const source = named.get(name);
    if (source?.get_length() === columns.height.length) {
      source.setv({ data: { ...source.data, ...columns } }, quietly);
    }
  }
}
