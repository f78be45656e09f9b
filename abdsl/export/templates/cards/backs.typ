// The back of one kind of card. The data comes from abdsl/export/cardpress.py.

#import "measures.typ": *
#show: cards

#let look = kinds.at(data.kind)
#let seam = height * 0.7
#let middle = (seam + ribbon-height / 2 + height - foot) / 2

#window(cropped(bytes(data.scene)), seam)
#place(dx: side, dy: seam, rect(width: inner, height: height - foot - seam, fill: look.deep))
#look.frame
#at(width / 2, seam, look.ribbon)
#context {
  let title = lettering(data.kind, data.title, data.title.split())
  if title == none { misfit("title") }
  at(width / 2, seam, title)
}
#for x in (-1, 1) { at(width / 2 + x * 16.5 * u, middle, scale(75%, look.divider)) }
#medal(data.kind, look.emblem, width / 2, middle, 12.6 * u)
