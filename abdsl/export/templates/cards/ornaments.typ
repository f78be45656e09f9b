// The painted parts that fronts and backs share.

#import "measures.typ": *

// The colours of a kind of card: its frame, that in shadow, and letters on the frame.
#let palette(kind) = {
  let look = data.looks.at(kind)
  let colour = theme.at(look.colour)
  let deep = color.mix((colour, 40%), (rgb("#2a1c3a"), 60%), space: rgb)
  (
    colour: colour,
    deep: deep,
    fill: if low-ink { white } else { colour },
    letters: if low-ink or look.light { theme.ink } else { rgb("#fff8e4") },
    tint: if low-ink { white } else { color.mix((colour, 13%), (paper, 87%), space: rgb) },
    // For small letters on the paper, where a light frame's own colour would be too faint.
    accent: if look.light { deep } else { colour },
    edge: if low-ink { 0.25 * u + colour } else { 0.3 * u + deep },
  )
}

#let frame(kind) = place(top + left, dx: -bleed, dy: -bleed, image(
  bytes(data.looks.at(kind).frame), width: width + 2 * bleed, height: height + 2 * bleed, fit: "stretch",
))

// A picture cropped to fill its container.
#let cropped(source) = block(width: 100%, height: 100%, clip: true, {
  image(source, width: 100%, height: 100%, fit: "cover")
})

#let numeral(size, number, fill: theme.ink) = text(
  font: theme.title-font, size: size, weight: "bold", fill: fill, str(number),
)

#let disc(size, fill, stroke, body) = box(
  width: size, height: size, radius: 50%, fill: fill, stroke: stroke, place(center + horizon, body),
)

// An icon on a gold-rimmed plate.
#let medal(kind, key, size) = {
  let (edge, ..) = palette(kind)
  let plate = disc(size * 0.86, paper, if not low-ink { edge.paint + 0.15 * u }, picture(key, size * 0.62))
  disc(size, if low-ink { white } else { gold }, edge, plate)
}

#let emblem(kind, size) = medal(kind, data.looks.at(kind).emblem, size)

#let diamond(size, fill) = box(polygon(
  fill: fill, (0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size),
))

#let divider(colour, arm: 11 * u) = {
  let taper(from, to) = box(polygon(fill: colour, (from, 0.15 * u), (to, 0pt), (to, 0.3 * u)))
  stack(dir: ltr, spacing: 0.8 * u, ..(taper(0pt, arm), diamond(1.2 * u, colour), taper(arm, 0pt)).map(align.with(horizon)))
}

#let ribbon-height = 8.2 * u
#let ribbon-inset = 6.2 * u

// A ribbon across the card with forked tails, as a box as wide as the card.
#let ribbon(kind) = {
  let (colour, deep, fill, edge, ..) = palette(kind)
  let (h, inset, drop, end) = (ribbon-height, ribbon-inset, 1.5 * u, 1.7 * u)
  let shape = polygon.with(stroke: (paint: edge.paint, thickness: edge.thickness, join: "round"))
  let shaded = if low-ink { white } else { color.mix((colour, 55%), (deep, 45%), space: rgb) }
  let tail(x) = {
    place(shape(
      fill: shaded,
      (x(end), drop), (x(inset + 3 * u), drop), (x(inset + 3 * u), h + drop), (x(end), h + drop),
      (x(end + 2.2 * u), h / 2 + drop),
    ))
    place(shape(fill: if low-ink { white } else { deep }, (x(inset), h), (x(inset + 3 * u), h), (x(inset + 3 * u), h + drop)))
  }
  box(width: width, height: h, {
    set align(top + left)
    tail(x => x)
    tail(x => width - x)
    place(dx: inset, rect(width: width - 2 * inset, height: h, fill: fill, stroke: edge, radius: 0.4 * u))
    if not low-ink {
      let thread = line(length: width - 2 * inset - 1.4 * u, stroke: 0.18 * u + if data.looks.at(kind).light { paper } else { gold })
      for y in (0.75 * u, h - 0.75 * u) { place(dx: inset + 0.7 * u, dy: y, thread) }
    }
  })
}

#let title-room = width - 2 * ribbon-inset - 3 * u

// A title for the ribbon, on one line or else on two, or `none` if it is too long even for that.
#let lettering(kind, title, long-words) = {
  let style = (font: theme.title-font, weight: "bold")
  let set-in(size) = text(size, ..style, fill: palette(kind).letters, title)
  // The hair of room that is left keeps rounding from breaking the line.
  let size = calc.min(13pt * data.unit, title-room / (measure(set-in(10pt)).width + 0.1pt) * 9.95pt)
  if size >= sized(8pt) { return set-in(size) }
  let word = widest(long-words.filter(word => word in title), ..style)
  let wrapped(size) = block(width: title-room, align(center, par(leading: 0.28em, set-in(size))))
  let fits(size) = word.width * size <= title-room and measure(wrapped(size)).height <= ribbon-height - 2 * u
  let size = (8pt, 7pt, 6pt).map(sized).find(fits)
  if size != none { wrapped(size) }
}
