// What a pack's own template can use without an import. docs/guide/printing.md promises these.

#import "measures.typ": data, misfit, smallest, widest
#import "../common.typ" as common

// An icon in a line of text, or with a `size`, a square picture.
#let icon(key, size: auto) = if size == auto { common.icon(key) } else { box(common.picture(key, size)) }

#let words-in(it) = {
  if type(it) == str { it }
  else if type(it) == array { it.map(words-in).sum(default: "") }
  else if type(it) == content { words-in(it.fields().values()) }
  else { "" }
}

// `body` in the largest type, up to the present size, at which it fits its container. A misfit
// waits in a `context`, since one raised in `layout` would stop Typst before it knows the page.
#let fitted(body) = layout(room => {
  let long-words = data.cards.at(here().page() - 1).long_words
  let word = widest(long-words, among: words-in(body), weight: "bold")
  let size = calc.min(text.size, if word.width == 0 { text.size } else { room.width / word.width })
  if size < calc.min(smallest, text.size) { return context misfit("word", word: word.index) }
  while measure(text(size, body), width: room.width).height > room.height {
    if size <= smallest { return context misfit("text") }
    size = calc.max(smallest, size - 0.5pt)
  }
  text(size, body)
})
