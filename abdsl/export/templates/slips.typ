// Slips for what lasts or comes later. Their data comes from abdsl/export/kit/slips.py.

#import "pages.typ": *
#show: paged.with(longest: 20)
#set par(leading: 0.42em)

#let blank(name) = grid(
  columns: (auto, 1fr), column-gutter: 1mm, rows: 5.5mm, align: bottom,
  text(7.5pt, fill: soft, name), line(length: 100%, stroke: 0.4pt + soft),
)

#let slip(it) = block(width: 100%, height: 100%, stroke: 0.2pt + soft.lighten(50%), inset: 1.2mm, block(
  width: 100%, height: 100%, radius: 2mm, inset: 2mm, fill: area-fill(theme.paper), stroke: 0.8pt + gold,
  grid(
    columns: (7mm, 1fr), rows: (6mm, 1fr, auto), row-gutter: 1mm, align: horizon,
    picture(it.icon, 5.5mm),
    fitted((10pt, 8pt, 6pt), lettered(fill: theme.accent, isolated(it.source))),
    grid.cell(colspan: 2, fitted(
      (9.5pt, 8.5pt, 7.5pt, 6.5pt, 6pt),
      lines(it.lines, gap: 0.5em, words: true),
      otherwise: text(8pt, emph(data.overflow)),
    )),
    grid.cell(colspan: 2, stack(..it.blanks.map(blank))),
  ),
))

#cut-sheets(data.slips.map(it => (slip(it),) * it.count).join(), 62mm, 41mm)
