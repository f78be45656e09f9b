// The encounter book. Its data comes from abdsl/export/stories/book.py.

#import "pages.typ": *
#import "cover.typ": cover
#import "paginate.typ": paginated
#show: paged

#let anchor(number) = label("paragraph-" + number)
#let here-too = data.paragraphs.map(entry => (entry.number, true)).to-dict()

#let linked(part) = {
  let number = text(weight: "bold", fill: theme.accent, part.text)
  if part.text in here-too { link(anchor(part.text), number) } else { number }
}
#let worded = parts.with(words: true, linked: linked)

#cover(data.cover)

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
  let cells = (text(9.5pt, fill: soft, style: "italic", isolated(data.title)), titled(14pt, range))
  if calc.even(here().page()) != data.from_right { cells = cells.rev() }
  set text(dir: ltr)
  block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: 0.6pt + gold), cells.join(h(1fr)))
}

#let foot = context text(dir: ltr, grid(
  columns: (1fr, auto, 1fr),
  column-gutter: 4mm,
  align: (left + horizon, center + horizon, right + horizon),
  imprint,
  // In words, so that it is not taken for the number of a paragraph.
  text(8pt, fill: soft, data.words.page.replace("{number}", str(here().page()))),
  if open.get() != none {
    text(9pt, style: "italic", fill: theme.accent, data.words.overleaf.replace("{number}", open.get()))
  },
))

#let (margin, gutter) = ((x: 17mm, top: 24mm, bottom: 20mm), 8mm)
#let column = (sheet.width - 2 * margin.x - gutter) / 2
#let room = sheet.height - margin.top - margin.bottom

// The direction here is the order of the columns. Each text then runs its own way.
#set text(size: 10.5pt, dir: if data.from_right { rtl } else { ltr })
#set page(columns: 2, margin: margin, header: running-numbers, footer: foot)
#set columns(gutter: gutter)
#set par(leading: 0.56em, spacing: 0.7em)

#let choice-label(choice) = {
  text(0.9em, weight: "bold", tracking: 0.03em, isolated(upper(choice.label)))
  if choice.terms != () [ #isolated(emph[(#worded(choice.terms))])]
}
#let explore-numbers(choice) = text(weight: "bold", fill: theme.accent, isolated(choice.explore))

// The lines of a bracket, each with its `indent` and its `body`. The first runs on from `head`.
#let bracket(head, runs) = {
  let mark = text.with(weight: "bold", fill: theme.accent)
  let lines = ((indent: 0, body: head),)
  if runs == () { return lines }
  lines.last().body += if head != none { " " } + mark("[")
  for (index, run) in runs.enumerate() {
    if run.indent != none { lines.push((indent: run.indent + 0.9, body: none)) } else if index > 0 {
      lines.last().body += " "
    }
    let words = worded(run.parts)
    lines.last().body += isolated(if run.role == "prose" { emph(words) } else { words })
  }
  lines.last().body += mark("\u{2060}]")
  lines
}

#let small-row(row) = {
  let head = if row.choice != none [#choice-label(row.choice) #explore-numbers(row.choice)]
    else if row.head != () { isolated(worded(row.head)) }
  let body = for line in bracket(head, row.runs) {
    block(spacing: 0.52em, indented((calc.min(row.depth, 8) + calc.min(line.indent, 6)) * 1em, par(line.body)))
  }
  let sample = if row.choice != none { row.choice.label } else {
    (row.head, ..row.runs.map(run => run.parts)).map(words-of).join()
  }
  block(width: 100%, spacing: 0.72em, own-way(sample, body))
}

// Lines that are read at once have a rule at their side, and those that are kept back a shade.
#let small-print(rows, shaded: true) = if rows != () {
  set text(size: 9.3pt)
  set par(hanging-indent: 0.9em, leading: 0.52em)
  let frame = if not shaded { (stroke: (left: 1.5pt + gold), inset: (left: 7pt, y: 3pt)) } else {
    let shade = if data.low_ink { luma(95%) } else { theme.paper.darken(1.5%) }
    (fill: shade, radius: 2pt, inset: (x: 6pt, y: 5.5pt))
  }
  block(width: 100%, above: 0.6em, ..frame, rows.map(small-row).join())
}

#let offer(it) = own-way(it.choice.label, {
  let numbers = explore-numbers(it.choice)
  block(sticky: it.rows != (), grid(
    columns: (9pt, 1fr, auto),
    column-gutter: (0pt, 6pt),
    move(dy: 0.9pt, diamond(5pt, theme.accent)),
    choice-label(it.choice),
    if it.choice.explore.len() > 30 { box(width: 28mm, numbers) } else { numbers },
  ))
  block(above: 0.6em, indented(9pt, small-print(it.rows)))
})

// A block of book_layout.py as a piece for `paginated`.
#let piece(it) = {
  let (gap, body) = if it.type == "story" {
    let story = par(justify: true, text(hyphenate: true, costs: (hyphenation: 250%), worded(it.parts)))
    (7.5pt, own-way(words-of(it.parts), story))
  } else if it.type == "note" {
    (11pt, own-way(words-of(it.parts), par(emph(worded(it.parts)))))
  } else if it.type == "offer" {
    (11.5pt, offer(it))
  } else {
    (8.5pt, {
      if it.explore != "" { block(sticky: true, width: 100%, align(right, explore-numbers(it))) }
      small-print(it.rows, shaded: it.shaded)
    })
  }
  (gap: gap, body: pad(left: calc.min(it.depth, 5) * 9pt, body), leads: it.type == "note")
}

// The pieces, with each one that only `leads` to the next made part of it.
#let joined(pieces) = pieces.fold((), (done, next) => {
  if done == () or not done.last().leads { return (..done, next) }
  let head = done.pop()
  let body = block(sticky: true, width: 100%, below: 0pt, head.body) + block(width: 100%, above: next.gap, next.body)
  (..done, (gap: head.gap, body: body, leads: next.leads))
})

#show heading: set block(spacing: 0pt)
#show heading.where(level: 1): it => align(center, titled(14pt, it.body))
#show heading.where(level: 2): it => flourish(titled(17pt, fill: theme.accent, it.body))

#let entry(it) = {
  let marks = if it.book == none [#metadata(it.number)<start>#open.update(it.number)]
  let leading(gap, body) = (gap: gap, body: body, leads: true)
  let pieces = joined((
    leading(18pt, [#heading(level: 2, marks + it.number)#if it.book == none { anchor(it.number) }]),
    ..if it.book != none { (leading(8pt, align(center, emph(isolated(it.book)))),) },
    ..if it.art != none { (leading(8pt, illustration(it.art, column, room / 3)),) },
    ..it.blocks.map(piece),
  ))
  pieces.last().body += place(open.update(none))
  pieces
}

#let guide = block(width: 100%, stroke: 0.8pt + gold, radius: 3pt, inset: 9pt, {
  align(center, titled(12pt, data.words.guide))
  set text(size: 9.5pt)
  set par(justify: true, spacing: 1em)
  for words in data.guide { own-way(words, par(text(hyphenate: true, words))) }
  if data.additions != () { own-way(data.words.added_to, par(strong(data.words.added_to))) }
})

#let additions = data.additions.map(entry)
#if additions != () {
  let title = heading(level: 1, data.words.additions) + block(above: 1em, own-way(data.words.added, emph(data.words.added)))
  additions.first() = joined(((gap: 24pt, body: title, leads: true), ..additions.first()))
}

#paginated((((gap: 0pt, body: guide),), ..data.paragraphs.map(entry), ..additions), column, room)
