// The sizes, colours and ornaments of one run of cards, and the ways of making things fit.
//
// Typst's time goes with the number of nested boxes, so cards are drawn flat, with `place`. What
// measures must be called in a `context`.

#import "../common.typ": data, directed, framed, is-rtl, job, lines, look, parts, picture, words-of

#let theme = look(data.theme)
#let low-ink = data.low_ink
#let paper = if low-ink { white } else { theme.paper }
#let made-up = job.made_up

// One `u` is a mm on a poker card, and grows and shrinks with the card.
#let unit = data.unit
#let u = unit * 1mm
#let (width, height, bleed) = (data.width * 1mm, data.height * 1mm, data.bleed * 1mm)
#let (side, foot) = (data.side * u, data.foot * u)
#let inner = width - 2 * side

#let smallest = 6pt
// A size of type meant for a poker card. Type shrinks more slowly than the card does.
#let sized(size) = calc.max(smallest, size * if unit < 1 { calc.pow(unit, 0.6) } else { unit })

// For each kind of card, what abdsl/export/cards/frames.py gives, ready to be placed.
#let kinds = data.kinds.pairs().map(((kind, it)) => {
  let drawing(name, ..size) = image(bytes(it.at(name)), fit: "stretch", ..size)
  let whole = (width: width + 2 * bleed, height: height + 2 * bleed)
  (kind, (
    ..("colour", "ground", "edge", "letters", "accent", "tint", "deep").map(key => (key, rgb(it.at(key)))).to-dict(),
    emblem: it.emblem,
    frame: place(dx: -bleed, dy: -bleed, drawing("frame", ..whole)),
    ribbon: drawing("ribbon", width: width, height: 12 * u),
    medal: image.with(bytes(it.medal)),
    coin: drawing("coin", width: 12 * u, height: 12 * u),
    divider: drawing("divider", width: 24 * u, height: 1.4 * u),
  ))
}).to-dict()

// Stops the export. abdsl/export/cards/fit_errors.py reads the message, and names the card.
#let misfit(what, word: "") = panic(
  "misfit|" + str(here().page() - 1) + "|" + what + "|" + str(word) + "|",
)

// The widest of a card's long words, or of those `among` some text: its place in the list, and its
// width in type of 1pt.
#let widest(words, among: none, ..style) = {
  let widths = words.map(word => {
    if among == none or word in among { measure(text(10pt, ..style, word)).width / 10pt } else { 0 }
  })
  let most = calc.max(0, ..widths)
  (index: widths.position(each => each == most), width: most)
}

// `body` on one line, made smaller if it is wider than `room`, but not below `least` of its size.
#let squeezed(body, room, what, least: 0.4) = {
  let natural = measure(body).width
  if natural <= room { body }
  else if room / natural < least { misfit(what) }
  else { scale(room / natural * 100%, reflow: true, box(width: natural + 0.01pt, body)) }
}

// `body` with its middle at a point of the card.
#let at(x, y, body) = place(center + horizon, dx: x - width / 2, dy: y - height / 2, body)

// An icon on a gold-rimmed plate.
#let medal(kind, key, x, y, size) = {
  at(x, y, (kinds.at(kind).medal)(width: size, height: size))
  at(x, y, picture(key, size * 0.6))
}

// A picture cropped to fill its container.
#let cropped(source) = image(source, width: 100%, height: 100%, fit: "cover")

// The picture in the window, down to the ribbon at `seam`.
#let window(art, seam) = place(
  dx: side, dy: side - 1 * u, block(width: inner, height: seam - side + 1 * u, clip: true, art),
)

// A pack's own picture in the window. All of it is shown either between the corner badges or below
// them, whichever leaves it larger.
#let own-art(kind, art, seam) = {
  let ground = rect(width: 100%, height: 100%, fill: kinds.at(kind).tint)
  window(place(ground) + if art.keep != "all" { framed(art.path, keep: art.keep) }, seam)
  if art.keep == "all" {
    let shape = measure(image(art.path, width: 1cm)).height / 1cm
    let bottom = seam - 4.6 * u
    let rooms = ((inner - 1.4 * u, 18 * u), (width - 30 * u, 12 * u), (width - 42 * u, 8.6 * u))
    let (across, top) = rooms.sorted(key: ((across, top)) => calc.min(across, (bottom - top) / shape)).last()
    let whole = image(art.path, width: across, height: bottom - top, fit: "contain")
    place(dx: (width - across) / 2, dy: top, whole)
  }
  if low-ink { window(rect(width: 100%, height: 100%, fill: white.transparentize(30%)), seam) }
}

#let ribbon-height = 8.2 * u
#let title-room = width - 16 * u

// A title for the ribbon, on one line or else on two, or `none` if it is too long even for that.
#let lettering(kind, title, long-words) = {
  let style = (font: theme.title-font, stretch: theme.title-stretch, weight: "bold", fill: kinds.at(kind).letters)
  let set-in(size) = text(size, ..style, dir: if is-rtl(title) { rtl } else { ltr }, title)
  // The hair of room that is left keeps rounding from breaking the line.
  let size = calc.min(13pt * unit, title-room / (measure(set-in(10pt)).width + 0.1pt) * 9.95pt)
  if size >= sized(8pt) { return set-in(size) }
  let word = widest(long-words, among: title, ..style)
  let wrapped(size) = block(width: title-room, par(leading: 0.28em, set-in(size)))
  let two-lines(size) = calc.min(2.2 * size, 6.4 * u)
  let fits(size) = word.width * size <= title-room and measure(wrapped(size)).height <= two-lines(size)
  let size = (8pt, 7pt, 6pt).map(sized).find(fits)
  if size != none { wrapped(size) }
}

// Use as `#show: cards`. Each page is one card, and what is placed may reach into its bleed.
#let cards(body) = {
  set document(date: none)
  set page(width: width + 2 * bleed, height: height + 2 * bleed, margin: bleed)
  set text(font: theme.text-font, stretch: theme.text-stretch, fill: theme.ink)
  set text(lang: job.lang, dir: ltr, hyphenate: false, overhang: false)
  set par(leading: 0.5em, spacing: 0.6em)
  body
}
