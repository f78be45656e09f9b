// The standard front: a picture in a shaped window, a ribbon, and a page of text below it.

#import "ornaments.typ": *

#let inner = width - 2 * side
#let column = inner - 5 * u
#let (corner, corner-size) = (8.4 * u, 11.6 * u)
#let band = 9.2 * u

// Each step gives a size of type, and how much of its usual height the picture must keep for it.
#let steps = (
  (10pt, 1), (9.5pt, 1), (9pt, 0.92), (8.5pt, 0.85), (8pt, 0.72), (7.5pt, 0.55), (7pt, 0.4),
  (6.5pt, 0), (6pt, 0),
)
#let usual-seam = height * 0.585

#let coin(cost) = {
  let (face, rim) = if low-ink { (white, theme.ink) } else { (rgb("#f6c744"), rgb("#c58a1c")) }
  let number = squeezed(numeral(19pt * data.unit, cost), 7.2 * u, "numbers", least: 0.25)
  disc(corner-size, face, 0.35 * u + theme.ink, disc(corner-size * 0.8, none, 0.3 * u + rim, number))
}

// Icons and numbers side by side.
#let row(gap: 0.7 * u, ..items) = grid(
  columns: items.pos().len(), column-gutter: gap, align: horizon, ..items,
)

#let plaque(kind, body) = box(
  height: 8.4 * u, inset: (x: 2 * u), radius: 4.2 * u, fill: paper, stroke: palette(kind).edge,
  align(horizon, body),
)

#let figure-of(number) = numeral(14pt * data.unit, number)

// An icon that abdsl made up means nothing until it has been seen with its name.
#let named(thing, size) = {
  (picture(thing.icon, size),)
  if thing.icon in job.made_up { (text(sized(7pt), thing.name),) }
}

// What lies on the picture, just above the ribbon: a building's stock, or a villager's lanterns.
#let shelf(card) = {
  let stock = card.stock.map(it => row(
    figure-of(it.amount), ..named(it, 6.6 * u), ..if it.renewing { (picture("renewing", 4.6 * u),) },
  ))
  let lanterns = card.lanterns.map(it => row(
    gap: 0.4 * u,
    picture("die" + str(it.roll), 5.6 * u),
    pad(right: 0.8 * u, numeral(9pt * data.unit, if it.roll < 6 { "+" } else { "" })),
    figure-of(it.amount),
    picture("lantern", 5.6 * u),
  ))
  let all = row(gap: 1.2 * u, ..(stock + lanterns).map(plaque.with(card.kind)))
  squeezed(all, inner - 2 * u, if stock == () { "lanterns" } else { "stock" }, least: 0.4)
}

#let skills(card) = {
  let size = if card.skills.len() == 1 { corner-size } else { corner-size * 0.84 }
  let medals = row(gap: 0.5 * u, ..card.skills.map(it => medal(card.kind, it.icon, size)))
  squeezed(medals, width - 2 * corner - corner-size / 4, "skills", least: 0.4)
}

// Beds, income and points, each always in its own third of the foot of the page.
#let yields(card) = {
  let (tint, colour, ..) = palette(card.kind)
  let cell(key, number, sign: "") = if number != 0 {
    let number = if number > 0 { sign + str(number) } else { number }
    squeezed(row(gap: 1 * u, figure-of(number), picture(key, 7 * u)), inner / 3 - 2 * u, "numbers", least: 0.4)
  }
  block(
    width: inner, height: band, fill: tint, stroke: (top: 0.15 * u + colour),
    grid(
      columns: (1fr,) * 3, rows: 100%, align: center + horizon,
      cell("bed", card.beds), cell("income", card.income, sign: "+"), cell("point", card.points),
    ),
  )
}

// Which paragraph each face of the die leads to.
#let die-table(card) = {
  let cell(face, label) = row(
    gap: 1.2 * u,
    picture("die" + str(face + 1), 6.6 * u),
    squeezed(figure-of(label), column / 3 - 8.8 * u, "numbers", least: 0.4),
  )
  grid(
    columns: (column / 3,) * 3, row-gutter: 2.2 * u, align: left, inset: (left: 0.8 * u),
    ..card.paragraphs.enumerate().map(pair => cell(..pair)),
  )
}

#let kind-line(card) = {
  let skills = card.skills.filter(it => it.icon in job.made_up).map(it => it.name)
  let words = (card.kind_name, card.deck, ..card.tags, ..skills).filter(word => word != none)
  let line = text(sized(7.5pt), fill: palette(card.kind).accent, weight: "semibold", tracking: 0.04em, smallcaps(words.join(" · ")))
  block(width: column, align(center, par(leading: 0.3em, line)))
}

// The rules and the flavour. A list is set flush left, so that its indents can be seen.
#let story(card, size) = block(width: column, {
  set text(size)
  let is-list = card.lines.any(line => line.depth > 0)
  if card.paragraphs != () { die-table(card) }
  if card.lines != () { align(if is-list { left } else { center }, block(lines(card.lines, gap: 0.85em))) }
  if card.flavour != "" {
    let alone = card.lines == () and card.paragraphs == ()
    let soft = color.mix((theme.ink, 78%), (paper, 22%), space: rgb)
    set align(center)
    if not alone { block(above: 0.8em, below: 0.6em, divider(color.mix((palette(card.kind).colour, 60%), (paper, 40%), space: rgb))) }
    let size = calc.max(smallest, size * if alone { 0.9 } else { 0.8 })
    par(leading: 0.42em, text(size, fill: soft, style: "italic", card.flavour))
  }
})

#let imprint(kind) = {
  let name = text(calc.max(5pt, 6pt * data.unit), fill: palette(kind).letters, tracking: 0.03em, data.edition)
  at(width / 2, height - foot + 2.3 * u, squeezed(name, inner, "edition", least: 0.7))
}

#let front(card, art) = context {
  let has-shelf = card.stock != () or card.lanterns != ()
  let has-yields = (card.beds, card.income, card.points) != (0, 0, 0)
  let floor = height - foot - if has-yields { band } else { 0pt }
  let kind = kind-line(card)
  let head = ribbon-height / 2 + 1.5 * u + measure(kind).height
  let padding = 1.9 * u
  let highest-seam = corner + corner-size / 2 + ribbon-height / 2 + if has-shelf { 10 * u } else { 0.4 * u }
  let title = lettering(card.kind, card.title, card.long_words)
  if title == none { misfit("title") }
  let word = widest(card.long_words, weight: "bold")
  let indent = 0.8 * calc.max(0, ..card.lines.map(line => line.depth))

  let fit = none
  for (size, share) in steps {
    let size = sized(size)
    if (word.width + indent) * size > column { continue }
    let body = story(card, size)
    let seam = calc.min(usual-seam, floor - measure(body).height - 2 * padding - head)
    if seam >= calc.max(highest-seam, usual-seam * share) {
      fit = (body: body, seam: seam)
      break
    }
  }
  if word.index != none and (word.width + indent) * smallest > column { misfit("word", word: word.index) }
  if fit == none { misfit("text") }
  let (body, seam) = fit

  let window-top = side - 1 * u
  place(dx: side, dy: window-top, block(width: inner, height: seam - window-top, art))
  place(dx: side, dy: seam, rect(width: inner, height: height - foot - seam, fill: paper))
  if has-yields { place(dx: side, dy: floor, yields(card)) }
  frame(card.kind)

  if card.cost != none { at(corner, corner, coin(card.cost)) }
  if card.skills != () {
    place(dx: corner - corner-size / 2, dy: corner - corner-size / 2, skills(card))
  }
  at(width - corner, corner, emblem(card.kind, corner-size))
  if has-shelf { at(width / 2, seam - ribbon-height / 2 - 5 * u, shelf(card)) }

  at(width / 2, seam, ribbon(card.kind))
  at(width / 2, seam, title)
  place(top + center, dy: seam + ribbon-height / 2 + 1.5 * u, kind)
  at(width / 2, (seam + head + floor) / 2 - 0.1 * u, body)
  imprint(card.kind)
}
