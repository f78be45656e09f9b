// A page for each token, which the game cuts to its shape. The data comes from
// abdsl/export/tabletop/table.py.

#import "common.typ": *
#show: styled
#set page(width: 20mm, height: 20mm, margin: 0pt)

#for it in data.tokens {
  let rim = if it.colour != none { rgb(it.colour) } else if it.value > 1 { theme.accent } else { theme.key_house }
  let (radius, inset) = (if it.shape == "round" { 50% } else { 2mm }, if it.colour == none { 1.2mm } else { 2.4mm })
  page(fill: rim, {
    place(pad(inset, rect(width: 100%, height: 100%, radius: radius, fill: theme.paper)))
    place(center + horizon, picture(it.icon, 14mm - inset * 1.5))
    if it.value > 1 {
      let value = align(center + horizon, text(14pt, weight: "bold", fill: white, str(it.value)))
      place(dx: 9.6mm, dy: 9.6mm, circle(radius: 3.8mm, inset: 0pt, fill: theme.accent, value))
    }
  })
}
