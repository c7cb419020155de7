// Fits the words and squares of `chart` to its size, which only the browser knows. The server need not hear of it.

const quietly = { sync: false };
const pen = document.createElement("canvas").getContext("2d");

function widest(lines, font) {
  pen.font = `${font} helvetica`;
  return Math.max(...lines.map((line) => pen.measureText(line).width));
}

function wrapped(text, room, font) {
  const lines = [];
  for (const word of text.split(/[ \n]/)) {
    const fits = lines.length && widest([`${lines[lines.length - 1]} ${word}`], font) <= room;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines.join("\n");
}

function sizeFor(pieces, room, weight, tallest = 17) {
  return `${Math.max(10, Math.min(17, Math.floor(tallest), Math.floor((17 * room) / widest(pieces, `${weight} 17px`))))}px`;
}

if (!chart.inner_width) return;
chart.title.setv({ text: wrapped(chart.title.text, chart.inner_width, "bold 15px") }, quietly);
// A title gets no more room for a second line unless it is asked for.
Bokeh.index.find_one(chart)?.request_layout(true);
for (const { glyph } of chart.renderers) {
  if (glyph?.marker?.value !== "square") continue;
  const step = chart.inner_width / (chart.x_range.end - chart.x_range.start);
  glyph.setv({ size: { value: Math.min(15, Math.floor(0.85 * step)) } }, quietly);
}
const names = chart.x_range.factors;
if (!names) return;
const room = chart.inner_width / names.length - 4;
const size = sizeFor(names.flatMap((name) => name.split(" ")), room, "normal");
const [axis] = chart.below;
axis.formatter.setv({ args: { wrapped: names.map((name) => wrapped(name, room, size)) } }, quietly);
axis.setv({ major_label_text_font_size: size }, quietly);
for (const { data_source: source, glyph } of chart.renderers) {
  if (source?.name !== "labels") continue;
  const lines = [...source.get_column("text")].flatMap((text) => text.split("\n"));
  // The plot cuts off whatever does not fit above its bar.
  const heights = source.get_column("height");
  const headroom = [...source.get_column("text")].map(
    (text, i) => (chart.inner_height * (1 - heights[i] / chart.y_range.end)) / text.split("\n").length,
  );
  glyph.setv({ text_font_size: { value: sizeFor(lines, room, "bold", Math.min(...headroom)) } }, quietly);
}
