// The numbers that have a fixed place on a card.

#import "measures.typ": *

#let (corner, corner-size) = (8.5 * u, 12 * u)
#let band-height = 8.8 * u
#let (plaque-height, shelf-height) = (8.4 * u, 9.2 * u)

#let numeral(number, size: 14pt) = text(
  font: theme.title-font, stretch: theme.title-stretch, size: size * unit, weight: "bold", str(number),
)

// Icons and numbers side by side, on one middle line.
#let row(gap: 0.8 * u, ..items) = stack(dir: ltr, spacing: gap, ..items)

// An icon that abdsl made up means nothing until it has been seen with its name.
#let named-icon(it, size) = (picture(it.icon, size), ..if it.icon in made-up { (text(sized(7.5pt), it.name),) })

// `all` in as few rows of at most `most` as can be, all about as long.
#let in-rows(all, most) = {
  if all == () { () } else { all.chunks(calc.ceil(all.len() / calc.ceil(all.len() / most))) }
}

#let cost(kind, coins) = {
  let number = numeral(coins, size: if coins < 10 { 20pt } else { 18pt })
  at(corner, corner, kinds.at(kind).coin)
  at(corner, corner, if coins < 100 { number } else { squeezed(number, 8 * u, "numbers", least: 0.25) })
}

// The height that each of so many kinds of goods takes in a price.
#let price-step(count) = calc.min(8.2 * u, 24.6 * u / count)

// The goods in a price, as tags down the left edge from `y`. They are gold, as the coin is.
#let price(all, y) = {
  let step = price-step(all.len())
  if step < 4 * u { misfit("price") }
  for (index, it) in all.enumerate() {
    let tag = block(
      height: 7.6 * u, inset: (left: 2.2 * u, right: 1.5 * u), radius: 3.8 * u,
      fill: if low-ink { white } else { rgb("#fbe294") }, stroke: 0.34 * u + theme.ink,
      align(horizon, row(gap: 0.6 * u, numeral(it.amount), ..named-icon(it, 5.8 * u))),
    )
    let tag = squeezed(tag, width - 19 * u, "price", least: 0.6)
    place(dx: corner - corner-size / 2, dy: y + index * step, scale(step / (8.2 * u) * 100%, origin: top + left, tag))
  }
}

// Small medals under the emblem.
#let mark-size = 8 * u
#let marks(kind, keys) = for (index, key) in keys.enumerate() {
  medal(kind, key, width - corner + 1 * u, corner + corner-size / 2 + (index + 0.5) * mark-size, mark-size)
}

// Down the left edge from the corner, and in a second column if there are many.
#let skills(kind, all, room) = {
  let (count, size) = (all.len(), corner-size)
  let down(size) = calc.max(1, calc.floor(room / size))
  while count > 2 * down(size) {
    size *= 0.8
    if size < 0.4 * corner-size { misfit("skills") }
  }
  for (index, skill) in all.enumerate() {
    let (x, y) = (calc.quo(index, down(size)), calc.rem(index, down(size))).map(step => (
      corner - corner-size / 2 + (step + 0.5) * size
    ))
    medal(kind, skill.icon, x, y, size)
  }
}

// A row of plaques for goods that a building comes with.
#let stock(kind, all) = {
  let plaque(it) = block(
    height: plaque-height, inset: (x: 2.2 * u), radius: plaque-height / 2,
    fill: paper, stroke: 0.28 * u + kinds.at(kind).edge,
    align(horizon, row(
      numeral(it.amount),
      ..named-icon(it, 6.6 * u),
      ..if it.renewing { (picture("renewing", 5 * u),) },
    )),
  )
  squeezed(row(gap: 1.2 * u, ..all.map(plaque)), inner - 2.8 * u, "stock", least: 0.6)
}

// A strip across the foot of the page, with an equal share of it for each of `cells`.
#let band(kind, y, cells, roomy: false) = {
  let (tint, colour) = kinds.at(kind)
  let share = inner / cells.len()
  place(dx: side, dy: y, rect(width: inner, height: band-height, fill: tint, stroke: (top: 0.15 * u + colour)))
  for (index, cell) in cells.enumerate() {
    if cell == none { continue }
    let cell = if roomy { cell } else { squeezed(cell, share - 2 * u, "numbers") }
    at(side + (index + 0.5) * share, y + band-height / 2 - 0.2 * u, cell)
  }
}

#let yields(kind, y, beds, income, points) = {
  let cell(key, number, sign: "") = if number != 0 {
    let figure = numeral(if number > 0 { sign + str(number) } else { number })
    row(gap: 1.1 * u, figure, picture(key, 6.6 * u))
  }
  let cells = (cell("bed", beds), cell("income", income, sign: "+"), cell("point", points))
  band(kind, y, cells, roomy: (beds, income, points).all(n => calc.abs(n) < 10))
}

// Each step shows the lowest roll that it takes, and the lanterns that it gives.
#let lanterns(kind, y, steps) = {
  let arrow = polygon(fill: kinds.at(kind).accent, (0pt, 0pt), (1.7 * u, 1.1 * u), (0pt, 2.2 * u))
  let cell(it) = row(
    picture("die" + str(it.roll), 6 * u),
    ..if it.roll < 6 { (0.2 * u, numeral("+", size: 9pt)) },
    1.4 * u, arrow, 1.6 * u, numeral(it.amount), 0.2 * u, picture("lantern", 6.2 * u),
  )
  band(kind, y, steps.map(cell))
}

// Which paragraph each face of the die leads to.
#let die-table(kind, labels, room) = {
  let (tint, colour) = kinds.at(kind)
  let natural = calc.max(..labels.map(label => measure(numeral(label)).width))
  // Long numbers take smaller dice, and then two columns instead of three.
  let gap = 1.3 * u
  let ways = ((3, 6.4, 6.5pt), (3, 5.2, 6.5pt), (2, 5.2, 5pt)).map(((columns, die, least)) => {
    let cell = (room - (columns - 1) * gap) / columns
    (columns, die * u, cell, calc.min(14pt, (cell - (die + 2) * u) / natural * 14pt), least)
  })
  let way = ways.find(((.., size, least)) => size * unit >= least)
  if way == none { misfit("numbers") }
  let (columns, die, cell, size, _) = way
  let tile(face, label) = block(
    width: cell, height: die + 1.4 * u, radius: 1.5 * u, inset: (x: 0.6 * u), fill: tint,
    stroke: 0.12 * u + colour.transparentize(55%),
    grid(
      columns: (die, 1fr), rows: 100%, align: center + horizon,
      picture("die" + str(face + 1), die), numeral(label, size: size),
    ),
  )
  grid(columns: columns, gutter: gap, ..labels.enumerate().map(pair => tile(..pair)))
}
