// What every template shares: its data, the theme, icons, and worded text.

#let job = json(bytes(sys.inputs.job))
#let data = json(bytes(sys.inputs.data))

// A theme from abdsl/export/theme.py, with colours that Typst can use.
#let look(plain) = (
  ..plain.colours.pairs().map(((name, value)) => (name, rgb(value))).to-dict(),
  title-font: (plain.title_font.family, "Libertinus Serif"),
  title-stretch: plain.title_font.stretch * 100%,
  text-font: (plain.text_font.family, "Libertinus Serif"),
  text-stretch: plain.text_font.stretch * 100%,
)
#let theme = look(job.theme)

// Use as `#show: styled`. The layout is the same in every language; only `directed` text turns.
#let styled(body) = {
  set document(date: none)
  set text(font: theme.text-font, stretch: theme.text-stretch, fill: theme.ink)
  set text(lang: job.lang, dir: ltr, hyphenate: false)
  body
}

#let rtl-start = regex("^\\P{L}*[\\p{L}&&[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}]]")

// Whether a string runs from right to left. Its first letter decides.
#let is-rtl(sample) = rtl-start in sample

// `body` as a paragraph that runs the way that the string `sample` does, and starts on that side.
#let directed(sample, body) = if is-rtl(sample) { text(dir: rtl, par(body)) } else { body }

// The string that some parts spell.
#let words-of(list) = list.map(part => part.at("text", default: "")).sum(default: "")

// A picture that fills its container. `keep` is the side that a crop must spare, "middle", or
// "all" for no crop. Heads are near the top, so without it the crop comes mostly off the bottom.
#let framed(source, keep: none) = layout(room => {
  let shape = measure(image(source, width: 1cm)).height / 1cm
  let width = (if keep == "all" { calc.min } else { calc.max })(room.width, room.height / shape)
  let across = if keep == "left" { 0 } else if keep == "right" { 1 } else { 0.5 }
  let down = if keep == "top" { 0 } else if keep == "bottom" { 1 } else if keep != none { 0.5 }
    else if shape >= 1 { 0 } else { 0.35 }
  block(width: room.width, height: room.height, clip: true, place(
    top + left, dx: (room.width - width) * across, dy: (room.height - width * shape) * down,
    block(width: width, height: width * shape, image(source, width: 100%, height: 100%, fit: "stretch")),
  ))
})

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
    } else if part.type == "break" {
      linebreak()
    } else if part.type == "link" {
      linked(part)
    } else {
      let before-icon = index + 1 < list.len() and list.at(index + 1).type == "icon"
      // A number or a short word is never parted from its icon by the end of a line.
      let glued = before-icon and part.text.ends-with(regex("(\d|\b\w{1,2}) "))
      let words = if glued { part.text.slice(0, -1) + "\u{a0}" } else { part.text }
      // Nor is a range such as 4–6 parted.
      if "–" in words { words = words.replace(regex("\d–\d"), it => it.text.replace("–", "–\u{2060}")) }
      if "italic" in part.type { words = emph(words) }
      if "bold" in part.type { strong(words) } else { words }
    }
  }
}

// Lines from `abdsl.wording.as_json`, one paragraph each. Takes the options of `parts` too.
#let lines(list, gap: 0.75em, ..options) = {
  for line in list {
    let body = parts(line.parts, ..options)
    if line.role == "prose" { body = emph(body) }
    let above = if line.depth == 0 { gap } else { gap * 0.7 }
    let (indent, spaced) = (line.depth * 0.8em, block.with(above: above, below: 0pt))
    if is-rtl(words-of(line.parts)) { text(dir: rtl, spaced(width: 100%, inset: (right: indent), body)) }
    else { spaced(inset: (left: indent), body) }
  }
}
