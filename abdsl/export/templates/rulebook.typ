// The rulebook. Its data comes from abdsl/export/kit/rulebook.py.

#import "items.typ": *
#import "cover.typ": cover
#show: paged
#set document(title: data.title + ": " + data.cover.subtitle)

#cover(data.cover)

#let tint = area-fill(theme.paper)
#let roundel(body, size: 7mm, fill: theme.accent) = box(
  width: size, height: size, radius: 50%, fill: area-fill(fill), stroke: 0.8pt + if data.low_ink { fill } else { white },
  align(center + horizon, titled(size * 0.55, fill: ink-on(fill), body)),
)

#set page(margin: (x: 18mm, top: 18mm, bottom: 22mm), footer: context grid(
  columns: (1fr, auto, 1fr),
  align: (left + horizon, center + horizon, right + horizon),
  imprint, roundel(str(here().page()), size: 6mm), text(7.5pt, fill: soft, data.cover.subtitle),
))
#set text(size: 10pt)
#set par(leading: 0.52em)

#show heading: it => block(above: 9mm, below: 4.5mm, width: 100%, sticky: true, layout(room => {
  let words = titled(17pt, fill: theme.accent, isolated(it.body))
  if measure(words).width < room.width * 0.8 { flourish(words) } else { align(center, words) }
}))

#let lead(words) = if words != "" {
  block(width: 100%, below: 4.5mm, sticky: true, align(center, text(fill: soft, emph(isolated(words)))))
}

// The designer's own words.
#let prose(paragraphs) = {
  set par(justify: true, leading: 0.6em, spacing: 1.05em)
  set text(hyphenate: true, costs: (hyphenation: 250%))
  for line in paragraphs { own-way(words-of(line.parts), par(parts(line.parts, words: true))) }
}

// Side by side, and row by row, so that a section can end a page anywhere between its rows.
#let rows-of(across, cells, gap) = for row in cells.chunks(across) {
  block(above: gap, together(grid(columns: (1fr,) * across, column-gutter: 7mm, ..row)))
}

#if data.introduction != () {
  block(
    width: 100%, inset: (x: 9mm, y: 7mm), radius: 3mm, fill: tint, stroke: 0.8pt + gold,
    text(11.5pt, prose(data.introduction)),
  )
}

// Components

#let small-card(colour, body, width: 19mm) = block(
  width: width, height: width * 1.4, radius: width / 12, inset: width / 16, fill: area-fill(colour),
  stroke: 0.5pt + theme.ink, body,
)

#let pile(it) = align(center, block(breakable: false, {
  let colour = if it.colour.starts-with("#") { rgb(it.colour) } else { theme.at(it.colour, default: theme.special) }
  let face = grid(
    columns: 100%, rows: (3fr, 2fr), fill: tint,
    shown(it.picture),
    align(center + horizon, stack(spacing: 1.5mm, ..(75%, 60%, 68%).map(it => line(length: it, stroke: 0.5pt + gold)))),
  )
  block(below: 3mm, {
    for angle in (-9deg, 7deg).slice(0, calc.min(2, it.count - 1)) {
      place(rotate(angle, origin: bottom, small-card(colour.darken(12%), none)))
    }
    small-card(colour, face)
  })
  set par(leading: 0.35em)
  [*#it.count* #it.name]
  if it.note != "" { linebreak() + text(9pt, fill: soft, emph(isolated(it.note))) }
}))

#if data.piles + data.pieces != () {
  heading(data.words.components)
  let most = calc.floor((sheet.width - 36mm) / 28mm)
  let rows = calc.max(1, calc.ceil(data.piles.len() / most))
  for row in data.piles.chunks(calc.max(1, calc.ceil(data.piles.len() / rows))) {
    block(above: 5mm, width: 100%, align(center, grid(columns: (28mm,) * row.len(), ..row.map(pile))))
  }
  v(2mm)
  rows-of(3, data.pieces.map(item), 4.5mm)
}

// Setup

// A deck, and beside it the row that is dealt from it.
#let sketch(it, key) = {
  let width = 7mm
  let face = small-card(theme.paper, width: width, align(center + horizon, diamond(2.4mm, gold)))
  let colour = if it.colour == none { theme.cave } else { rgb(it.colour) }
  let back = small-card(colour, width: width, align(center + horizon, picture(key, 4.6mm)))
  let deck = block({
    for step in (1mm, 0.5mm) { place(dx: -step, dy: step, back) }
    if it.face_up { face } else { back }
  })
  let row = (face,) * calc.min(it.row, 5) + if it.row > 5 { (align(horizon, "…"),) }
  box(height: width * 1.4, stack(dir: ltr, spacing: 1mm, deck, ..if row != () { (3mm, ..row) }))
}

#if data.steps != () {
  heading(data.words.setup)
  lead(data.words.setup_lead)
  for (number, step) in data.steps.enumerate(start: 1) {
    block(above: 0pt, below: 0pt, together(block(
      width: 100%, inset: (y: 2.8mm), stroke: (top: if number > 1 { 0.4pt + gold.lighten(40%) }),
      grid(
        columns: (10mm, 1fr, auto), column-gutter: (0mm, 4mm), align: (top, horizon, horizon),
        roundel(str(number)),
        item-words(step.item),
        if step.sketch != none { sketch(step.sketch, step.item.icon) } else { picture(step.item.icon, 7mm) },
      ),
    )))
  }
}

// How to play

#for chapter in data.chapters {
  heading(chapter.title)
  pad(x: 9mm, text(11pt, prose(chapter.lines)))
}

#for section in data.sections {
  heading(section.title)
  lead(section.lead)
  let gap = if section.items.first().boxes > 0 { 2.5mm } else { 5mm }
  rows-of(calc.min(2, section.items.len()), section.items.map(item.with(size: 6.5mm)), gap)
}

#layout(room => {
  let all = heading(data.words.icons) + legend(data.legend)
  block(width: 100%, breakable: measure(all, width: room.width).height > sheet.height / 2, inset: (top: 6mm), all)
})
