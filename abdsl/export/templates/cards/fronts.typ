// A page for each card. The data comes from abdsl/export/cards/cardpress.py.

#import "measures.typ": *
#import "standard.typ"
#show: cards

#let art-of(card) = if card.art == none { cropped(bytes(card.scene)) } else {
  framed(card.art.path, keep: card.art.keep)
  if low-ink { place(top + left, rect(width: 100%, height: 100%, fill: white.transparentize(30%))) }
}

// All that a pack's template is given. docs/guide/printing.md promises these, so add and never change.
#let promised(card) = (
  version: 1,
  ..(
    "id", "kind", "title", "flavour", "cost", "beds", "income", "points", "stock", "tags", "skills",
    "lanterns", "paragraphs", "deck", "price", "secret",
  ).map(key => (key, card.at(key))).to-dict(),
  kind-name: card.kind_name,
  other-side: card.other_side,
  text: lines(card.needs + card.lines),
  flavour-text: lines(card.flavour_lines),
  art: block(width: 100%, height: 100%, clip: true, art-of(card)),
  pack: data.edition,
  pack-title: data.pack_title,
  colour: kinds.at(card.look).colour,
  images: data.images,
  bleed: bleed,
  low-ink: low-ink,
)

#let own-front(card) = {
  import data.template as own
  assert("front" in dictionary(own), message: "it defines no `front(card)`")
  let drawn = own.front(promised(card))
  let ground = rect(width: width + 2 * bleed, height: height + 2 * bleed, fill: kinds.at(card.look).ground)
  place(dx: -bleed, dy: -bleed, ground)
  set text(10pt)
  place(block(width: width, height: height, {
    drawn
    v(0pt, weak: true)
    place(context if here().position().y > bleed + height + 0.1pt { misfit("template") })
  }))
}

#for card in data.cards {
  page(if "template" in data { own-front(card) } else { standard.front(card) })
}
