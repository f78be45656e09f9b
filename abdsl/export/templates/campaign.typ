// The campaign sheet. Its data comes from abdsl/export/kit/campaign.py.

#import "pages.typ": *
#show: paged
#set document(title: data.title + ": " + data.words.subtitle)
#set page(margin: (x: 14mm, top: 14mm, bottom: 18mm), footer: align(center, imprint))
#set text(size: 10pt)
#set par(leading: 0.45em)

#align(center, masthead(data.words.subtitle))
#align(center, pad(x: 15mm, y: 2mm, text(fill: soft, emph(data.words.guide))))

#let rule = line(length: 100%, stroke: 0.5pt + soft)
#grid(
  columns: (auto, 1fr, auto, 2fr), rows: 9mm, column-gutter: (2mm, 8mm, 2mm), align: bottom,
  titled(12pt, data.words.chapter), rule, titled(12pt, data.words.date), rule,
)

#let seats = data.seats.len()
#let cells(row) = {
  let name = grid(
    columns: (0mm, 8mm, 1fr), align: horizon,
    box(height: if row.blank == "list" { 34mm } else { 6mm }), picture(row.icon, 6mm), isolated(row.title),
  )
  let tick = align(center, rect(width: 5mm, height: 5mm, radius: 1pt, stroke: 0.6pt + soft))
  let blanks = if row.blank == "shared" {
    (table.cell(colspan: seats, align(right, text(8pt, fill: soft, emph(data.words.shared)))),)
  } else { (if row.blank == "tick" { tick },) * seats }
  (table.cell(fill: area-fill(theme.paper), name), ..blanks)
}

#v(3mm)
#set table.cell(breakable: false)
#table(
  columns: (27%, ..(1fr,) * seats), align: horizon, inset: 1.8mm, stroke: 0.6pt + gold,
  table.header(table.cell(stroke: none, none), ..data.seats.map(seat => {
    let colour = rgb(seat.colour)
    table.cell(fill: area-fill(colour), inset: 2.5mm, align(center, titled(11pt, fill: ink-on(colour), seat.name)))
  })),
  ..data.rows.map(cells).flatten(),
)

// As many lines as the page has room for.
#block(height: 1fr, width: 100%, layout(room => if room.height > 25mm {
  pad(top: 4mm, titled(12pt, data.words.notes))
  grid(columns: 100%, rows: 8mm, align: bottom, ..(rule,) * calc.floor((room.height - 14mm) / 8mm))
}))
