// The standard front: a picture in a shaped window, a ribbon, and a page of text below it.

#import "badges.typ": *

#let column = inner - 5 * u
#let padding = 2 * u
#let usual-seam = height * 0.57
#let soft-ink = color.mix((theme.ink, 80%), (paper, 20%), space: rgb)

// Each step gives a size of type, and how much of its usual height the picture must keep for it.
#let steps = (
  (10pt, 0.96), (9pt, 0.82), (8pt, 0.64), (7.5pt, 0.5), (7pt, 0.36), (6.5pt, 0), (6pt, 0),
).map(((size, share)) => (sized(size), share))

#let kind-line(card) = {
  let skills = card.skills.filter(it => it.icon in made-up).map(it => it.name)
  let words = card.labels + skills + card.behind
  // It lies between the ribbon's tails.
  let (line, room, size) = (words.join(" · "), width - 20 * u, sized(7.5pt))
  let style = (weight: "semibold", tracking: 0.04em, features: ("smcp",))
  let word = widest(card.long_words, among: line, ..style)
  if word.width * size > room { misfit("word", word: word.index) }
  if card.behind != () and measure(text(size, ..style, line)).width > room {
    line = ((card.labels + skills).join(" · "), ..card.behind).join("\n")
  }
  block(width: room, text(size, fill: kinds.at(card.look).accent, ..style, directed(line, line)))
}

// The rules and the flavour. A list is set flush left, so that its indents can be seen.
#let story(card, size) = {
  set text(size, costs: (runt: 2000%))
  set par(linebreaks: "optimized", leading: if size > 7pt { 0.58em } else { 0.48em })
  if card.needs != () {
    let needs = card.needs.map(line => (..line, parts: ((type: "icon", key: "needs", text: ""), (type: "text", text: " "), ..line.parts)))
    block(fill: kinds.at(card.look).tint, inset: (x: 0.7em, y: 0.45em), radius: 0.5em, below: 0pt, lines(needs))
  }
  if card.paragraphs != () { die-table(card.look, card.paragraphs, column + 1 * u) }
  if card.lines.any(line => line.depth > 0) { block(align(start, lines(card.lines, gap: 0.85em))) }
  else { lines(card.lines, gap: 0.85em) }
  if card.flavour != "" {
    let alone = (card.needs, card.lines, card.paragraphs) == ((), (), ())
    if not alone { block(above: 0.8em, below: 0.6em, kinds.at(card.look).divider) }
    let size = calc.max(smallest, size * if alone { 0.95 } else { 0.82 })
    let words = card.flavour_lines.map(line => parts(line.parts)).join(linebreak())
    let dir = if is-rtl(card.flavour) { rtl } else { ltr }
    text(size, fill: soft-ink, style: "italic", dir: dir, par(leading: 0.45em, words))
  }
}

// The story in the largest type that leaves the picture its share, and where the ribbon then lies.
#let fit(card, lowest-seam, highest-seam) = {
  // With nothing to say, a card is all picture.
  if (card.needs, card.lines, card.paragraphs, card.flavour) == ((), (), (), "") {
    return if lowest-seam < highest-seam { misfit("text") } else { (none, lowest-seam + padding) }
  }
  let word = widest(card.long_words, weight: "bold")
  let widest-line = word.width + 0.8 * calc.max(0, ..card.lines.map(line => line.depth))
  if word.index != none and widest-line * smallest > column { misfit("word", word: word.index) }
  for (size, share) in steps {
    if widest-line * size > column { continue }
    let body = block(width: column, story(card, size))
    let seam = calc.min(usual-seam, lowest-seam - measure(body).height)
    if seam >= calc.max(highest-seam, usual-seam * share) { return (body, seam) }
  }
  misfit("text")
}

#let imprint(kind) = {
  let set-in(words) = text(
    calc.max(5pt, 6pt * unit), fill: kinds.at(kind).letters, tracking: 0.03em,
    dir: if is-rtl(words) { rtl } else { ltr }, words,
  )
  let name = set-in(data.imprint)
  if measure(name).width * 0.8 > inner { name = set-in(data.edition) }
  at(width / 2, height - foot + 2.3 * u, squeezed(name, inner, "edition", least: 0.7))
}

#let front(card) = context {
  let kind = card.look
  let shelves = in-rows(card.stock, if card.stock.any(it => it.icon in made-up) { 2 } else { 3 })
  let rolls = in-rows(card.lanterns, 3)
  let look = kinds.at(kind)
  let title = lettering(kind, card.title, card.long_words)
  if title == none { misfit("title") }

  let has-yields = (card.beds, card.income, card.points) != (0, 0, 0)
  let yields-top = height - foot - if has-yields { band-height } else { 0pt }
  let floor = yields-top - rolls.len() * band-height
  let heading = kind-line(card)
  let heading-top = ribbon-height / 2 + 1.5 * u
  let head = heading-top + measure(heading).height + 0.3 * u
  // A price that is all goods has no coin.
  let has-coin = card.cost != none and (card.cost != 0 or card.price == ())
  let price-top = corner + if has-coin { corner-size / 2 + 0.3 * u } else { -corner-size / 2 }
  let price-height = if card.price == () { 0pt } else { card.price.len() * price-step(card.price.len()) }
  let signs = (if card.secret { "secret" }, if card.other_side != none { "flip" }).filter(key => key != none)
  let badges-end = calc.max(price-top + price-height, corner + corner-size / 2 + signs.len() * mark-size)
  let above-ribbon = badges-end + shelves.len() * shelf-height
  let (body, seam) = fit(card, floor - 2 * padding - head, above-ribbon + ribbon-height / 2)
  let ribbon-top = seam - ribbon-height / 2

  if card.art == none { window(cropped(bytes(card.scene)), seam) } else { own-art(kind, card.art, seam) }
  place(dx: side, dy: seam, rect(width: inner, height: height - foot - seam, fill: paper))
  for (index, steps) in rolls.enumerate() { lanterns(kind, floor + index * band-height, steps) }
  if has-yields { yields(kind, yields-top, card.beds, card.income, card.points) }
  look.frame

  if has-coin { cost(kind, card.cost) }
  if card.price != () { price(card.price, price-top) }
  marks(kind, signs)
  if card.skills != () { skills(kind, card.skills, ribbon-top - corner + corner-size / 2) }
  medal(kind, look.emblem, width - corner, corner, corner-size)
  for (index, goods) in shelves.rev().enumerate() {
    place(top + right, dx: -side - 1.4 * u, dy: ribbon-top - (index + 1) * shelf-height, stock(kind, goods))
  }

  at(width / 2, seam, look.ribbon)
  at(width / 2, seam, title)
  place(top + center, dy: seam + heading-top, heading)
  at(width / 2, (seam + head + floor) / 2 - 0.1 * u, body)
  imprint(kind)
}
