// Tokens. Their data comes from abdsl/export/kit/pieces.py.

#import "pages.typ": *
#show: paged.with(longest: 14)
#set par(leading: 0.3em)

// Goods have square frames and all else round ones, so that it is plain what may go on the track.
#let token(it) = block(width: 100%, height: 100%, stroke: 0.2pt + soft.lighten(50%), inset: 1mm, {
  let rim = if it.colour != none { rgb(it.colour) } else if it.value > 1 { theme.accent } else { gold }
  let radius = if it.shape == "round" { 50% } else { 2mm }
  let thickness = if it.colour != none { 2.6pt } else { 1.2pt }
  place(rect(width: 100%, height: 100%, radius: radius, fill: area-fill(theme.paper), stroke: thickness + rim))
  place(top + center, dy: 1.7mm, picture(it.icon, 9.6mm))
  place(top + center, dy: 11.5mm, block(width: if it.shape == "round" { 12.5mm } else { 16mm }, height: 3.6mm, {
    align(center + horizon, fitted((7pt, 6pt, 5pt), strong(isolated(it.name))))
  }))
  if it.value > 1 {
    let value = align(center + horizon, titled(10pt, fill: white, str(it.value)))
    place(top + right, circle(radius: 3mm, inset: 0pt, fill: theme.accent, value))
  }
})

#cut-sheets(data.tokens.map(it => (token(it),) * it.count).join(), 20mm, 20mm)
