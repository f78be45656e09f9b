// What every template shares: its data, the theme, icons, and worded text.

#let job = json(bytes(sys.inputs.job))
#let data = json(bytes(sys.inputs.data))

// A theme from abdsl/export/theme.py, with colours that Typst can use.
#let look(plain) = (
  ..plain.colours.pairs().map(((name, value)) => (name, rgb(value))).to-dict(),
  title-font: (plain.title_font, "Libertinus Serif"),
  text-font: (plain.text_font, "Libertinus Serif"),
)
#let theme = look(job.theme)

// Use as `#show: styled`.
#let styled(body) = {
  set document(date: none)
  set text(font: theme.text-font, fill: theme.ink, lang: job.lang, hyphenate: false)
  body
}

// An icon as a square picture.
#let picture(key, size) = image(job.icons.at(key), width: size, height: size, fit: "contain")

// An icon in a line of text. Its box is as high as a capital letter, so a line is spaced the
// same with icons, without them, or with nothing else. `word` is invisible, for search and copy.
#let icon(key, word: none) = box(width: 1.2em, height: 0.65em, {
  if word != none {
    let narrow = calc.min(1, 2.2 / calc.max(1, word.clusters().len())) * 100%
    let unseen = box(width: 100em, text(fill: rgb(0, 0, 0, 0), word))
    place(bottom + left, scale(x: narrow, origin: left, align(left, unseen)))
  }
  place(bottom + center, dy: 0.2em, picture(key, 1.12em))
})

// Parts from `abdsl.wording.parts_as_json`. With `words`, each icon is followed by its word, as
// a made-up icon always is. `linked` sets a part of the type `link`.
#let parts(list, words: false, linked: part => strong(part.text)) = {
  for (index, part) in list.enumerate() {
    if part.type == "icon" {
      if part.key not in job.icons { part.text }
      else if words or part.key in job.made_up { icon(part.key) + "\u{a0}" + part.text }
      else { icon(part.key, word: part.text) }
    } else if part.type == "link" {
      linked(part)
    } else {
      let before-icon = index + 1 < list.len() and list.at(index + 1).type == "icon"
      // A number or a short word is never parted from its icon by the end of a line.
      let glued = before-icon and part.text.ends-with(regex("(\d|\b\w{1,2}) "))
      let words = if glued { part.text.slice(0, -1) + "\u{a0}" } else { part.text }
      // Nor is a range such as 4–6 parted.
      if "–" in words { words = words.replace(regex("\d–\d"), it => it.text.replace("–", "–\u{2060}")) }
      if part.type == "bold" { strong(words) } else { words }
    }
  }
}

// Lines from `abdsl.wording.as_json`, one paragraph each. Takes the options of `parts` too.
#let lines(list, gap: 0.75em, ..options) = {
  for line in list {
    let body = parts(line.parts, ..options)
    if line.role in ("prose", "reminder") { body = emph(body) }
    let above = if line.depth == 0 { gap } else { gap * 0.7 }
    block(above: above, below: 0pt, inset: (left: line.depth * 0.8em), body)
  }
}
