// The sizes, colours and fonts of one run of cards, and the ways of making things fit.

#import "../common.typ": data, job, lines, look, parts, picture

#let theme = look(data.theme)
#let low-ink = data.low_ink
#let paper = if low-ink { white } else { theme.paper }
#let gold = rgb("#ecc874")

// One `u` is a mm on a poker card, and grows and shrinks with the card.
#let u = data.unit * 1mm
#let (width, height, bleed) = (data.width * 1mm, data.height * 1mm, data.bleed * 1mm)
#let (side, foot) = (data.side * u, data.foot * u)

#let smallest = 6pt
// A size of type meant for a poker card. Type shrinks more slowly than the card does.
#let sized(size) = calc.max(smallest, size * calc.pow(data.unit, if data.unit < 1 { 0.6 } else { 1 }))

// Stops the export. abdsl/export/misfits.py reads the message, and names the card.
#let misfit(what, word: "") = panic(
  "misfit|" + str(here().page() - 1) + "|" + what + "|" + str(word) + "|",
)

// The widest of a card's long words, as its place among them and its width in type of 1pt.
#let widest(words, ..style) = {
  let widths = words.map(word => measure(text(10pt, ..style, word)).width / 10pt)
  let most = calc.max(0, ..widths)
  (index: widths.position(each => each == most), width: most)
}

// `body` on one line, made smaller if it is wider than `room`, but not below `least` of its size.
#let squeezed(body, room, what, least: 0.55) = context {
  let natural = measure(body).width
  if natural <= room { body }
  else if room / natural < least { misfit(what) }
  else { scale(room / natural * 100%, reflow: true, box(width: natural, body)) }
}

// `body` with its middle at a point of the card.
#let at(x, y, body) = place(center + horizon, dx: x - width / 2, dy: y - height / 2, body)

// Use as `#show: cards`. Each page is one card, and what is placed may reach into its bleed.
#let cards(body) = {
  set document(date: none)
  set page(width: width + 2 * bleed, height: height + 2 * bleed, margin: bleed)
  set text(font: theme.text-font, fill: theme.ink, lang: job.lang, hyphenate: false, overhang: false)
  set par(leading: 0.5em, spacing: 0.6em)
  body
}
