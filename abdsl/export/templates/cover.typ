// The cover of the book and of the rulebook. Its data is a `Cover` of abdsl/export/printed.py.

#import "pages.typ": *

#let plaque(it) = block(width: 100%, height: 100%, fill: area-fill(theme.paper), inset: (x: 7%, y: 6mm), {
  set align(center + horizon)
  set par(leading: 0.35em)
  grid(
    rows: (1fr, auto, auto),
    columns: 100%,
    row-gutter: 4mm,
    fitted((42pt, 34pt, 26pt, 20pt, 14pt), lettered(isolated(data.title))),
    flourish(text(16pt, style: "italic", fill: theme.accent, it.subtitle)),
    text(10.5pt, fill: soft, {
      if it.authors != () { it.authors.join(", ") + linebreak() }
      smallcaps(it.notice)
    }),
  )
})

// One picture stands over the title. Two stand above and below it.
#let cover(it) = page(margin: 14mm, {
  let frame = block.with(width: 100%, height: 100%, radius: 3mm, clip: true)
  let (first, ..others) = it.pictures.map(each => block(
    width: 100%, height: 100%, fill: area-fill(theme.cave), shown(each),
  ))
  let rule = grid.hline(stroke: 3pt + gold)
  frame(grid(
    rows: (1fr, 50mm, ..others.map(_ => 1fr)),
    columns: 100%,
    first, rule, plaque(it), rule, ..others,
  ))
  place(top, frame(stroke: 2.5pt + theme.ink))
})
