// The items of abdsl/export/kit/items.py, for the rulebook and the summary.

#import "pages.typ": *

// The first cell of each row is its heading. A long table is folded.
#let figures(rows) = for start in range(1, rows.first().len(), step: 11) {
  let part = rows.map(row => (row.first(), ..row.slice(start, calc.min(start + 11, row.len()))))
  block(above: 0.7em, breakable: false, text(8.5pt, dir: ltr, table(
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

// A short piece is never parted. A long one must be allowed to break, or it would be cut off.
#let together(body) = layout(room => {
  block(breakable: measure(body, width: room.width).height > 70mm, width: 100%, body)
})

// The words of an item, without its icon.
#let item-words(it) = {
  if it.title != "" {
    block(width: 100%, below: 0pt, sticky: it.lines != (), own-way(it.title, titled(1.08em, it.title)))
  }
  lines(it.lines, gap: 0.55em, words: true)
  if it.table != () { figures(it.table) }
}

#let item(it, size: 5.5mm) = if it.icon == none { item-words(it) } else {
  let one-line = it.title == "" and it.lines.len() == 1 and words-of(it.lines.first().parts).len() < 70
  grid(
    columns: (size + 2.5mm, 1fr, auto),
    align: if one-line { horizon } else { top },
    box(height: 0.65em, place(horizon, dy: if one-line { 0pt } else { size / 7 }, picture(it.icon, size))),
    item-words(it),
    boxes(it.boxes),
  )
}

// Icons with their names and meanings, as many side by side as there is room for.
#let legend(items) = layout(room => grid(
  columns: (1fr,) * calc.max(1, calc.floor(room.width / 41mm)),
  column-gutter: 2mm,
  row-gutter: 2.6mm,
  ..items.map(it => block(breakable: false, grid(
    columns: (8.5mm, 1fr),
    align: horizon,
    picture(it.icon, 6.5mm),
    {
      set par(leading: 0.35em)
      block(below: 0pt, titled(9.5pt, isolated(it.title)))
      text(8pt, fill: soft, lines(it.lines, gap: 0.45em))
    },
  ))),
))
