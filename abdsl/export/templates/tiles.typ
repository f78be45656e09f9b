// Villager tiles. Their data comes from abdsl/export/kit/pieces.py.

#import "pages.typ": *
#show: paged.with(longest: 16)
#set par(leading: 0.45em)

#let tile(it, two-sided: false) = {
  let colour = theme.at(it.colour)
  let (ground, paper, ink) = (area-fill(colour), area-fill(theme.paper), ink-on(colour))
  let has-text = it.lines != () or it.yields != ()
  let badge(key) = circle(
    radius: 3.6mm, fill: paper, stroke: 0.7pt + theme.ink, inset: 0pt,
    align(center + horizon, picture(key, 5mm)),
  )
  let portrait = block(width: 100%, height: 100%, clip: true, {
    shown(it.picture)
    if two-sided { place(top + right, pad(1mm, badge("flip"))) }
    if it.skills != () {
      let down = calc.max(2, calc.ceil(calc.sqrt(it.skills.len() / 2)))
      let badges = grid(columns: calc.ceil(it.skills.len() / down), gutter: 0.6mm, ..it.skills.map(badge))
      place(top + left, block(width: 100%, height: 100%, inset: 1mm, align(top + left, fitted((8pt,), badges))))
    }
  })
  let name = block(width: 100%, height: 100%, inset: (x: 1mm, y: 0.8mm), {
    fitted((10pt, 9pt, 8pt, 7pt, 6pt), lettered(fill: ink, isolated(it.title)))
  })
  let rolls = it.lanterns.map(((roll, count)) => box({
    icon("die" + str(roll))
    if roll < 6 { text(0.8em, baseline: -0.35em, "+") }
    [#h(0.1em)#text(0.8em, fill: soft, "→")#h(0.15em)*#count*#icon("lantern")]
  }))
  let abilities = {
    if it.yields != () { block(below: 0.5em, it.yields.map(parts).join(h(1em))) }
    lines(it.lines, gap: 0.55em)
  }
  let small = (it.kind, ..it.tags).join(", ") + " · " + it.edition
  block(width: 100%, height: 100%, fill: ground, stroke: 0.3pt + if data.low_ink { soft } else { white }, inset: (x: 1.8mm, top: 1.8mm, bottom: 0.6mm), {
    set align(center + horizon)
    grid(
      columns: 100%,
      rows: (1fr, 5.5mm, 6mm, if has-text { 14mm } else { 0mm }, 3mm),
      fill: (_, row) => if row in (2, 3) { paper },
      portrait,
      name,
      pad(1mm, fitted((11pt, 9pt, 7pt), rolls.join(h(0.7em, weak: true)))),
      if has-text {
        pad(x: 1.2mm, bottom: 1.2mm, top: 0.4mm, fitted((8pt, 7.5pt, 7pt, 6.5pt, 6pt), abilities, otherwise: text(8pt, emph(data.words.overflow))))
      },
      pad(y: 0.4mm, fitted((5pt,), text(fill: ink, small))),
    )
  })
}

#let (width, height) = (44mm, 55mm)

#let pair(it) = {
  grid(columns: (1fr, 1fr), rows: 100%, ..(it.front, it.back).map(tile.with(two-sided: true)))
  place(top + left, dx: width, line(angle: 90deg, length: height, stroke: (thickness: 0.6pt, dash: "dashed")))
}

#let copies(tiles, drawn) = tiles.map(it => (drawn(it),) * it.count).sum(default: ())
#let single = copies(data.tiles.filter(it => it.back == none), it => tile(it.front))
#let double = copies(data.tiles.filter(it => it.back != none), pair)

#if single != () { cut-sheets(single, width, height) }
#if double != () { cut-sheets(double, 2 * width, height, note: data.words.fold) }
