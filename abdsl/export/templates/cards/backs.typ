// The back of one kind of card. The data comes from abdsl/export/cardpress.py.

#import "ornaments.typ": *
#show: cards

#let kind = data.kind
#let seam = height * 0.7
#let (deep, edge, ..) = palette(kind)
#let inner = width - 2 * side
#let middle = (seam + ribbon-height / 2 + height - foot) / 2

#place(dx: side, dy: side - 1 * u, block(width: inner, height: seam - side + 1 * u, cropped(bytes(data.scene))))
#if not low-ink { place(dx: side, dy: seam, rect(width: inner, height: height - foot - seam, fill: deep)) }
#frame(kind)
#at(width / 2, seam, ribbon(kind))
// A deck's title that is too long for the ribbon is on the fronts, in full.
#context at(width / 2, seam, lettering(kind, data.title, data.title.split()))
#at(width / 2, middle, divider(if low-ink { edge.paint } else { gold }, arm: 22 * u))
#at(width / 2, middle, emblem(kind, 12.4 * u))
