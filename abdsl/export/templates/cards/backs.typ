// The back of one deck or pile. The data comes from abdsl/export/cards/cardpress.py.

#import "measures.typ": *
#show: cards

#let look = kinds.at(data.look)
#let seam = height * 0.7
#let middle = (seam + ribbon-height / 2 + height - foot) / 2

// A pack's own picture fills the card and its bleed, or to be shown whole, lies on the card's colour.
#let own(art) = {
  let whole = block.with(width: width + 2 * bleed, height: height + 2 * bleed, fill: look.ground)
  let keep = if art.keep == none { "middle" } else { art.keep }
  place(dx: -bleed, dy: -bleed, whole(inset: if keep == "all" { bleed } else { 0pt }, framed(art.path, keep: keep)))
}

#let drawn() = {
  window(cropped(bytes(data.scene)), seam)
  place(dx: side, dy: seam, rect(width: inner, height: height - foot - seam, fill: look.deep))
  look.frame
  at(width / 2, seam, look.ribbon)
  context {
    let title = lettering(data.look, data.title, data.title.split())
    if title == none { misfit("title") }
    at(width / 2, seam, title)
  }
  for x in (-1, 1) { at(width / 2 + x * 16.5 * u, middle, scale(75%, look.divider)) }
  let emblem = if data.secret { "secret" } else if look.emblem == "card" { "deck" } else { look.emblem }
  medal(data.look, emblem, width / 2, middle, 12.6 * u)
}

#if data.art == none { drawn() } else { own(data.art) }
