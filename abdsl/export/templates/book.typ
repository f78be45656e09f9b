// The encounter book. Its data comes from abdsl/export/book.py.

#import "pages.typ": *
#show: paged

#let entries = data.paragraphs + data.additions
#let anchor(number) = label("paragraph-" + number)
#let here-too = entries.filter(entry => "book" not in entry).map(entry => (entry.number, true)).to-dict()

#let linked(part) = {
  let number = text(weight: "bold", fill: theme.accent, part.text)
  if part.text in here-too { link(anchor(part.text), number) } else { number }
}
#let worded = parts.with(words: true, linked: linked)

// The cover

#page(margin: 14mm, {
  let frame = block.with(width: 100%, height: 100%, radius: 3mm, clip: true)
  let scenery(at) = block(width: 100%, height: 100%, fill: area-fill(theme.cave), clip: true, {
    if at < data.pictures.len() {
      image(data.pictures.at(at), width: 100%, height: 100%, fit: "cover")
    }
  })
  let plaque = block(width: 100%, height: 100%, fill: area-fill(theme.paper), inset: (x: 14mm, y: 6mm), {
    set align(center + horizon)
    set par(leading: 0.35em)
    let name = text(font: theme.title-font, weight: "bold", data.title)
    grid(
      rows: (1fr, auto, auto),
      columns: 100%,
      row-gutter: 4mm,
      fitted((42pt, 34pt, 26pt, 20pt, 14pt), name),
      flourish(text(16pt, style: "italic", fill: theme.accent, data.words.subtitle)),
      text(10.5pt, fill: soft, {
        if data.authors != () { data.authors.join(", ") + linebreak() }
        smallcaps(data.words.notice)
      }),
    )
  })
  frame(grid(
    rows: (1fr, 50mm, 1fr),
    columns: 100%,
    scenery(0), grid.hline(stroke: 3pt + gold), plaque, grid.hline(stroke: 3pt + gold), scenery(1),
  ))
  place(top, frame(stroke: 2.5pt + theme.ink))
})

// The pages

// The number of the paragraph that is still open at this point, if any.
#let open = state("open", none)

#let running-numbers = context {
  let numbers = if open.get() == none { () } else { (open.get(),) }
  for start in query(selector(<start>).after(here())) {
    if start.location().page() != here().page() { break }
    numbers.push(start.value)
  }
  let range = if numbers == () { none } else { (numbers.first(), numbers.last()).dedup().join(" – ") }
  let cells = (text(9.5pt, fill: soft, style: "italic", data.title), titled(14pt, range))
  if calc.even(here().page()) { cells = cells.rev() }
  block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: 0.6pt + gold), cells.join(h(1fr)))
}

#let foot = context grid(
  columns: (1fr, auto, 1fr),
  align: (left + horizon, center + horizon, right + horizon),
  imprint,
  // In words, so that it is not taken for the number of a paragraph.
  text(8pt, fill: soft, data.words.page.replace("{number}", str(here().page()))),
  if open.get() != none {
    text(9pt, style: "italic", fill: theme.accent, data.words.overleaf.replace("{number}", open.get()))
  },
)

#set page(columns: 2, margin: (x: 17mm, top: 24mm, bottom: 20mm), header: running-numbers, footer: foot)
#set columns(gutter: 8mm)
#set text(size: 10.5pt)
#set par(leading: 0.56em, spacing: 0.7em)

#let choice-label(choice) = {
  text(0.9em, weight: "bold", tracking: 0.03em, upper(choice.label))
  if choice.terms != () [ #emph[(#worded(choice.terms))]]
}
#let explore-numbers(choice) = text(weight: "bold", fill: theme.accent, choice.explore)

#let bracket(runs) = {
  let mark = text.with(weight: "bold", fill: theme.accent)
  mark("[")
  for (index, run) in runs.enumerate() {
    if run.indent != none { linebreak() + h(run.indent * 1em) } else if index > 0 { " " }
    if run.role == "prose" { emph(worded(run.parts)) } else { worded(run.parts) }
  }
  mark("\u{2060}]")
}

// Lines that are read at once have a rule at their side, and those that are kept back a shade.
#let small-print(rows, shaded: true) = if rows != () {
  set text(size: 9.3pt)
  set par(hanging-indent: 0.9em, leading: 0.52em)
  let frame = if not shaded { (stroke: (left: 1.5pt + gold), inset: (left: 7pt, y: 3pt)) } else {
    let shade = if data.low_ink { luma(95%) } else { theme.paper.darken(1.5%) }
    (fill: shade, radius: 2pt, inset: (x: 6pt, y: 5.5pt))
  }
  block(width: 100%, above: 0.6em, ..frame, {
    for row in rows {
      let head = if "choice" in row [#choice-label(row.choice) #explore-numbers(row.choice)]
        else { worded(row.head) }
      let body = (head, if row.runs != () { bracket(row.runs) }).filter(it => it != none).join(" ")
      block(spacing: 0.72em, inset: (left: calc.min(row.depth, 8) * 1em), par(body))
    }
  })
}

#let choice(it) = block(above: 1.1em, width: 100%, breakable: it.long, {
  block(sticky: it.rows != (), grid(
    columns: (9pt, 1fr, auto),
    column-gutter: (0pt, 6pt),
    move(dy: 0.9pt, diamond(5pt, theme.accent)),
    choice-label(it),
    if it.explore.len() > 30 { box(width: 28mm, explore-numbers(it)) } else { explore-numbers(it) },
  ))
  pad(left: 9pt, small-print(it.rows))
})

#show heading.where(level: 1): it => block(above: 2em, below: 0.9em, sticky: true, width: 100%, {
  align(center, titled(14pt, it.body))
})
#show heading.where(level: 2): it => block(above: 1.3em, below: 0.65em, sticky: true, {
  flourish(titled(17pt, fill: theme.accent, it.body))
})

#let entry(it) = {
  // The marks are inside the heading, so that they move to the next page with it.
  let marks = if "book" not in it [#metadata(it.number)<start>#open.update(it.number)]
  [#heading(level: 2, marks + it.number)#anchor(it.number)]
  if "book" in it { block(sticky: true, width: 100%, align(center, emph(it.book))) }
  for (index, piece) in it.blocks.enumerate() {
    if piece.type == "prose" {
      par(justify: true, text(hyphenate: true, costs: (hyphenation: 250%), piece.text))
    } else if piece.type == "note" {
      block(above: 1em, sticky: true, emph(piece.text))
    } else if piece.type == "choice" {
      choice(piece)
    } else {
      block(above: 0.8em, width: 100%, breakable: piece.long, {
        if piece.explore != "" { block(sticky: true, width: 100%, align(right, explore-numbers(piece))) }
        small-print(piece.rows, shaded: piece.shaded)
      })
    }
  }
  block(above: 0pt, below: 0pt, open.update(none))
}

#block(width: 100%, stroke: 0.8pt + gold, radius: 3pt, inset: 9pt, {
  align(center, titled(12pt, data.words.guide))
  set text(size: 9.5pt)
  set par(justify: true, spacing: 1em)
  for words in data.guide { par(text(hyphenate: true, words)) }
  if data.additions != () { par(strong(data.words.added_to)) }
})

#for it in data.paragraphs { entry(it) }

#if data.additions != () {
  heading(level: 1, data.words.additions)
  block(sticky: true, emph(data.words.added))
  for it in data.additions { entry(it) }
}
