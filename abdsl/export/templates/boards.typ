// The main board and the players' boards. Their data comes from abdsl/export/kit/boards.py.

#import "pages.typ": *
#show: paged
#let (width, height) = data.size.map(side => side * 1mm)
#set page(margin: 0pt, ..if data.on_paper { (flipped: true) } else { (width: width, height: height, fill: theme.ink) })
#set text(size: 10pt)
#set par(leading: 0.45em)

#let words = data.words
#let signed(number) = str(number).replace("-", "−")
#let amount(number, key, size: 13pt) = box(text(size, weight: "bold")[#signed(number)#h(0.1em)#icon(key)])

// A board is only ever made smaller, for paper that cannot hold it.
#let zoom = if data.on_paper { calc.min(1, (sheet.height - 10mm) / width, (sheet.width - 10mm) / height) } else { 1 }
#let on-page(body) = page(place(center + horizon, scale(zoom * 100%, body)))

#let board(name, colour, first-scene, body) = on-page({
  set align(center + horizon)
  let scenes = range(6).map(at => if data.scenery != () {
    let art = data.scenery.at(calc.rem(first-scene + at, data.scenery.len()))
    block(width: 100%, height: 100%, inset: 0.6pt, shown(art))
  })
  let plaque = block(width: 100%, height: 100%, inset: 2mm, {
    let ink = ink-on(colour)
    grid(
      columns: 100%, rows: (1fr, auto),
      fitted((20pt, 16pt, 12pt), lettered(fill: ink, name)),
      text(6pt, fill: ink, data.edition),
    )
  })
  block(width: width, height: height, radius: 4mm, clip: true, fill: area-fill(theme.paper), stroke: 2pt + theme.ink, grid(
    columns: 100%,
    rows: (20mm, 1fr),
    grid(
      columns: (1fr, 1fr, 1fr, 62mm, 1fr, 1fr, 1fr), rows: 100%, fill: area-fill(colour), stroke: 1.2pt + theme.ink,
      ..scenes.slice(0, 3), plaque, ..scenes.slice(3),
    ),
    pad(3mm, body),
  ))
})

// Rolling hills along the foot of an area, with a row of firs on the far ones.
#let hills(colour) = if not data.low_ink {
  let hill(tint, left, dip, right) = place(curve(
    fill: colour.lighten(tint),
    curve.move((0%, left)),
    curve.cubic((30%, left - dip), (60%, right + dip), (100%, right)),
    curve.line((100%, 100%)),
    curve.line((0%, 100%)),
    curve.close(),
  ))
  for (x, y) in ((7%, 63%), (15%, 62%), (22%, 64%), (80%, 68%), (89%, 66%)) {
    for tier in range(3) {
      let half = 2mm + tier * 0.9mm
      let bough = polygon(fill: colour.lighten(66%), (half, 0mm), (2 * half, 6mm), (0mm, 6mm))
      place(dx: x - half, dy: y - 9mm + tier * 3.2mm, bough)
    }
  }
  hill(73%, 64%, 9%, 66%)
  hill(65%, 80%, -12%, 74%)
  hill(57%, 88%, 12%, 92%)
}

#let area(key, name, note, body, colour: gold, backdrop: none) = block(
  width: 100%, height: 100%, radius: 3mm, clip: true, stroke: 1pt + colour,
  fill: area-fill(colour.lighten(82%)),
  {
    place(block(width: 100%, height: 100%, backdrop))
    let heading = text(13pt, icon(key)) + h(1.5mm) + titled(13pt, name)
    pad(2.5mm, grid(
      columns: 100%, rows: (auto, 1fr), row-gutter: 2.5mm,
      align(left, heading + [ #h(2mm, weak: true) ] + text(9pt, emph(note))),
      body,
    ))
  },
)

// Where a player keeps the tiles of villagers who are in one state.
#let quarters(key, colour) = area(
  key, words.at(key), linebreak() + words.at(key + "_note"), colour: colour, backdrop: hills(colour),
  align(top, pad(top: 20mm, picture(key, 22mm))),
)

// Spaces in as many rows as lets them be largest, since a pack may ask for any number of them.
#let spaces(cells, width, height) = layout(room => {
  let gap = 2mm
  let zoom(rows) = calc.min(
    (room.width + gap) / (calc.ceil(cells.len() / rows) * (width + gap)),
    (room.height + gap) / (rows * (height + gap)),
    1.0,
  )
  let rows = range(1, 40).sorted(key: rows => -zoom(rows)).first()
  let all = grid(columns: (width,) * calc.ceil(cells.len() / rows), rows: height, gutter: gap, ..cells)
  block(width: 100%, height: 100%, place(center + horizon, scale(zoom(rows) * 100%, reflow: true, all)))
})

#let space(body, ..options) = block(
  width: 100%, height: 100%, radius: 2mm, inset: 1.5mm, fill: white.transparentize(30%),
  stroke: 0.8pt + soft, ..options, body,
)
#let faint(key, size) = box({
  picture(key, size)
  place(top, rect(width: size, height: size, fill: white.transparentize(25%), radius: 2mm))
})
#let blank = space.with(fill: white, stroke: (paint: soft, thickness: 0.8pt, dash: "dashed"))

#board(words.main, theme.cave, 0, grid(
  columns: (1fr, 62mm),
  rows: (37mm, 1fr, 45mm),
  gutter: 3mm,
  area("round", words.rounds, "", spaces(
    range(1, data.rounds + 1).map(number => space(radius: 50%, titled(20pt, str(number)))), 22mm, 22mm,
  )),
  area("cider", words.cider, linebreak() + words.cider_note, spaces((blank(amount(data.cider, "cider")),), 30mm, 20mm)),
  grid.cell(colspan: 2, area("quill", words.training, words.training_note, colour: theme.villager, backdrop: hills(theme.villager), spaces(
    data.training.map(cost => grid(
      columns: 100%, rows: (57mm, 1fr), blank(faint("villager", 18mm)), amount(cost, "coin", size: 18pt),
    )),
    46mm, 68mm,
  ))),
  grid.cell(colspan: 2, area("reputation", words.reputation, data.awards, colour: theme.star_house, spaces(
    data.reputation.map(((position, points)) => space(
      stroke: if position == 0 { 2pt + theme.ink } else { 0.8pt + soft },
      grid(rows: (1fr, auto), titled(18pt, signed(position)), amount(points, "point", size: 11pt)),
    )),
    21mm, 32mm,
  ))),
))

#for (seat, player) in data.seats.enumerate() {
  let slot(number, points, income) = space(grid(
    columns: 100%, rows: (auto, 1fr, auto),
    amount(points, "point"), titled(20pt, fill: soft.lighten(55%), str(number)), amount(income, "income"),
  ))
  let none-filled = grid(rows: (1fr, auto), text(9pt, emph(words.empty)), pad(1.5mm, amount(data.income, "income")))
  board(player.name, rgb(player.colour), 2 * seat + 3, grid(
    columns: 100%,
    rows: (1fr, 44mm),
    gutter: 3mm,
    grid(
      columns: (1fr, 1fr, 0.56fr), rows: 100%, gutter: 3mm,
      quarters("ready", theme.villager), quarters("exhausted", theme.star_house), quarters("injured", theme.accent),
    ),
    grid(
      columns: (1fr, 34mm), rows: 100%, gutter: 3mm,
      area("good", words.track, words.track_note, spaces(
        (none-filled, ..data.track.enumerate(start: 1).map(((number, values)) => slot(number, ..values))),
        22mm, 32mm,
      )),
      area("coin", words.sale, linebreak() + words.sale_note, spaces((blank[],), 24mm, 24mm)),
    ),
  ))
}
