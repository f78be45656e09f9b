// The rules of the game in brief. Its data comes from abdsl/export/kit/contents.py.

#import "items.typ": *
#show: paged
#set document(title: data.title + ": " + data.words.subtitle)
#set page(columns: 2, margin: (x: 12mm, top: 12mm, bottom: 15mm), footer: align(center, imprint))
#set columns(gutter: 7mm)
#set text(size: 9.3pt)
#set par(leading: 0.48em)

#place(top + center, float: true, scope: "parent", clearance: 5mm, masthead(data.words.subtitle))

#show heading: it => block(
  above: 1.25em, below: 0.7em, width: 100%, sticky: true,
  inset: (bottom: 3.5pt), stroke: (bottom: 0.6pt + gold),
  titled(13pt, fill: theme.accent, it.body),
)

#for section in data.sections {
  heading(section.title)
  for it in section.items { block(above: 1em, together(item(it))) }
}

#page(columns: 1, heading(data.words.icons) + legend(data.legend))
