// What the book and the sheets of the kit share: ornaments, and pages that name their pack.

#import "common.typ": *

#let soft = theme.ink.lighten(28%)
#let gold = theme.key_house

// The colour of a large area, which with low ink is left white.
#let area-fill(colour) = if data.low_ink { white } else { colour }
// The colour of words on such an area.
#let ink-on(colour) = if oklab(area-fill(colour)).components().first() > 70% { theme.ink } else { white }

#let diamond(size, fill) = polygon(
  fill: fill, (0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size),
)

// A line that tapers away from whatever stands in its middle.
#let flourish(middle, colour: gold) = {
  let arm(from, to) = polygon(fill: colour, (from, 0.7pt), (to, 0pt), (to, 1.4pt))
  grid(
    columns: (1fr, auto, auto, auto, 1fr),
    column-gutter: (2pt, 7pt, 7pt, 2pt),
    align: horizon,
    arm(0%, 100%), diamond(4.5pt, colour), middle, diamond(4.5pt, colour), arm(100%, 0%),
  )
}

#let titled(size, body, fill: theme.ink) = text(
  font: theme.title-font, size: size, weight: "bold", fill: fill, body,
)

// `body` at the largest of `sizes` at which it fits its container, or else `otherwise`.
#let fitted(sizes, body, otherwise: none) = layout(room => {
  let size = sizes.find(size => measure(text(size, body), width: room.width).height <= room.height)
  if size != none { text(size, body) }
  else if otherwise != none { otherwise }
  else {
    let small = block(width: room.width, text(sizes.last(), body))
    scale(room.height / measure(small).height * 100%, reflow: true, small)
  }
})

// Use as `#show: paged`. A word longer than `longest` may break anywhere, and so never spills.
#let paged(body, longest: 24) = {
  show: styled
  set document(title: data.title)
  set page(paper: data.paper)
  // Scripts without spaces have rules of their own for where a line may end.
  let letter = "[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u{3000}-\u{30ff}\u{ff00}-\u{ffef}]"
  show regex(letter + "{" + str(longest) + ",}"): word => word.text.clusters().join(sym.zws)
  body
}

#let imprint = text(7.5pt, fill: soft, data.edition)

// Pieces of one size, edge to edge so that one cut serves two, with marks for the cuts outside.
#let cut-sheets(pieces, width, height, across, down) = {
  set page(margin: 0pt, foreground: place(bottom + center, dy: -6mm, imprint))
  for sheet in pieces.chunks(across * down) {
    let columns = calc.min(across, sheet.len())
    let rows = calc.ceil(sheet.len() / across)
    let mark = line.with(length: 3mm, stroke: 0.3pt + theme.ink)
    pagebreak(weak: true)
    align(center + horizon, block(width: across * width, height: down * height, {
      for (at, piece) in sheet.enumerate() {
        let (x, y) = (calc.rem(at, across) * width, calc.quo(at, across) * height)
        place(top + left, dx: x, dy: y, block(width: width, height: height, piece))
      }
      for x in range(columns + 1) {
        for y in (-4mm, rows * height + 1mm) { place(top + left, dx: x * width, dy: y, mark(angle: 90deg)) }
      }
      for y in range(rows + 1) {
        for x in (-4mm, columns * width + 1mm) { place(top + left, dx: x, dy: y * height, mark()) }
      }
    }))
  }
}
