// A page or two of rules. Its data comes from abdsl/export/leaflet.py.

#import "pages.typ": *
#show: paged
#set document(title: data.title + ": " + data.subtitle)
#set page(columns: 2, margin: (x: 12mm, top: 12mm, bottom: 15mm), footer: align(center, imprint))
#set columns(gutter: 7mm)
#set text(size: 9.3pt)
#set par(leading: 0.48em)

#place(top + center, float: true, scope: "parent", clearance: 5mm, {
  block(below: 3mm, titled(24pt, data.title))
  flourish(text(13pt, style: "italic", fill: theme.accent, data.subtitle))
})

#show heading: it => block(
  above: 1.25em, below: 0.7em, width: 100%, sticky: true,
  inset: (bottom: 3.5pt), stroke: (bottom: 0.6pt + gold),
  titled(13pt, fill: theme.accent, it.body),
)

// The first cell of each row is its heading. A long table is folded.
#let figures(rows) = for start in range(1, rows.first().len(), step: 11) {
  let part = rows.map(row => (row.first(), ..row.slice(start, calc.min(start + 11, row.len()))))
  block(above: 0.7em, breakable: false, text(8.5pt, table(
    columns: (auto, ..(1fr,) * (part.first().len() - 1)),
    align: (x, _) => if x == 0 { left } else { center },
    inset: (x: 2pt, y: 3pt),
    stroke: (_, y) => (bottom: 0.4pt + gold),
    fill: (_, y) => if y == 0 { area-fill(theme.paper.darken(3%)) },
    ..part.flatten(),
  )))
}

#let boxes(count) = range(1, count + 1).map(seat => box(
  width: 5mm, height: 5mm, radius: 1pt, stroke: 0.6pt + soft, inset: 1pt,
  align(top + left, text(5pt, fill: soft, str(seat))),
)).join(h(1mm))

#let legend(entries) = grid(
  columns: (5.2mm, auto) * 4,
  column-gutter: (0mm, 1fr) * 4,
  row-gutter: 0.8mm,
  align: horizon,
  ..entries.map(((key, word)) => (picture(key, 4.2mm), text(8.5pt, word))).flatten(),
)

// A short piece stays in one column. A long one must be allowed to break, or it would be cut off.
#let together(body) = layout(room => {
  block(breakable: measure(body, width: room.width).height > 60mm, width: 100%, body)
})

#let item(it) = {
  let body = {
    if it.title != "" { block(below: 0pt, sticky: it.lines != (), titled(10pt, it.title)) }
    lines(it.lines, gap: 0.55em, words: true)
    if it.table != () { figures(it.table) }
    if "legend" in it { legend(it.legend) }
  }
  block(above: if it.boxes > 0 { 0.5em } else { 1em }, together(if it.icon == none { body } else {
    grid(
      columns: (8mm, 1fr, auto),
      align: if it.boxes > 0 { horizon } else { top },
      box(height: 0.65em, place(horizon, dy: if it.boxes > 0 { 0pt } else { 2pt }, picture(it.icon, 5.5mm))),
      body,
      boxes(it.boxes),
    )
  }))
}

#for section in data.sections {
  heading(section.title)
  section.items.map(item).join()
}
