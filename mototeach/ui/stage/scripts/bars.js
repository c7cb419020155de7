// Moves the bars of charts that are already drawn. The server need not hear of it.

function moveBars(stage, figures) {
  const quietly = { sync: false };
  const charts = [...stage.references()].filter((model) => model.name === "chart");
  figures.forEach(({ title, top, layers }, index) => {
    const chart = charts[index];
    for (const { data_source: source } of chart?.renderers ?? []) {
      const columns = layers[source?.name];
      if (columns && source.get_length() === columns.height.length) {
        source.setv({ data: { ...source.data, ...columns } }, quietly);
      }
    }
    chart?.title.setv({ text: title }, quietly);
    chart?.y_range.setv({ end: top }, quietly);
  });
}
