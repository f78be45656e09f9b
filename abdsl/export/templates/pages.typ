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
  set text(dir: ltr)
  grid(
    columns: (1fr, auto, auto, auto, 1fr),
    column-gutter: (2pt, 7pt, 7pt, 2pt),
    align: horizon,
    arm(0%, 100%), diamond(4.5pt, colour), middle, diamond(4.5pt, colour), arm(100%, 0%),
  )
}

#let lettered = text.with(font: theme.title-font, stretch: theme.title-stretch, weight: "bold")
#let titled(size, body, fill: theme.ink) = lettered(size: size, fill: fill, body)

// `body`, laid out in the direction in which the string `sample` runs.
#let own-way(sample, body) = {
  set text(dir: if is-rtl(sample) { rtl } else { ltr })
  body
}
// Words that keep their own direction inside a line that may run the other way.
#let isolated(body) = if data.two_ways { "\u{2068}" + body + "\u{2069}" } else { body }
// Room at the side on which lines start.
#let indented(by, body) = if not data.two_ways { pad(left: by, body) } else {
  context if text.dir == rtl { pad(right: by, body) } else { pad(left: by, body) }
}

// An `Art` of abdsl/export/printed.py, filling its container.
#let shown(art) = framed(art.path, keep: art.keep)

// The same in a frame of some width, and whole unless that would be higher than `most`.
#let illustration(art, width, most) = context {
  let height = calc.min(most, measure(image(art.path, width: width)).height)
  block(width: width, height: height, radius: 2mm, clip: true, stroke: 0.8pt + theme.ink, shown(art))
}

#let sheet = (width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm)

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
  set page(..sheet)
  // Scripts without spaces have rules of their own for where a line may end.
  let letter = "[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u{3000}-\u{30ff}\u{ff00}-\u{ffef}]"
  show regex(letter + "{" + str(longest) + ",}"): word => word.text.clusters().join(sym.zws)
  body
}

#let masthead(subtitle) = {
  block(below: 3mm, titled(24pt, isolated(data.title)))
  flourish(text(13pt, style: "italic", fill: theme.accent, subtitle))
}

#let imprint = text(7.5pt, fill: soft, isolated(data.edition))

// Pieces of one size, edge to edge so that one cut serves two, with marks for the cuts outside.
#let cut-sheets(pieces, width, height, note: none) = {
  let across = calc.floor((sheet.width - 20mm) / width)
  let down = calc.floor((sheet.height - 26mm) / height)
  set page(margin: 0pt, foreground: place(bottom + center, dy: -6mm, {
    if note != none { text(8.5pt, emph(note)) + h(2em) }
    imprint
  }))
  for batch in pieces.chunks(across * down) {
    let columns = calc.min(across, batch.len())
    let rows = calc.ceil(batch.len() / across)
    let mark = line.with(length: 3mm, stroke: 0.3pt + theme.ink)
    pagebreak(weak: true)
    align(center + horizon, block(width: across * width, height: down * height, {
      for (at, piece) in batch.enumerate() {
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
