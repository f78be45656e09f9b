// Filling pages of two columns with entries, so that no page ends inside one that a page can hold.
//
// An entry is a list of pieces, each with a `body` and the `gap` above it. Typst can keep a block in
// one column, but not on one page, so the pieces are measured and their places worked out here.

// What a piece may lose where it runs on into the next column: a heading or a few lines.
#let slack = 20mm

// Where a piece ends, as a column and a depth in it, if it begins `at` such a place.
#let after(at, piece, room) = {
  let (column, depth) = at
  let bottom = depth + piece.height + if depth > 0pt { piece.gap } else { 0pt }
  if bottom <= room { return (column, bottom) }
  if not piece.breakable { return (column + 1, piece.height) }
  while bottom > room { (column, bottom) = (column + 1, bottom - room + slack) }
  (column, bottom)
}

// Measuring is half the work of a book. What is placed, such as an icon, takes no room and is left out.
#let height-of(body, width) = measure(block(width: width, {
  show place: none
  show link: it => it.body
  body
})).height

// `width` and `room` are the width and the height of a column.
#let paginated(entries, width, room) = context {
  let at = (0, 0pt)
  let end-of(at, pieces) = pieces.fold(at, (at, piece) => after(at, piece, room - 0.5pt))
  for pieces in entries {
    pieces = pieces.map(piece => {
      let height = height-of(piece.body, width)
      (..piece, height: height, breakable: height > room * 45%)
    })
    let here = end-of(at, pieces)
    let afresh = end-of((0, 0pt), pieces)
    // After an entry that is longer than a page, the place is too uncertain to share that page.
    if at.first() > 1 or (here.first() > 1 and afresh.first() < 2) {
      pagebreak(weak: true)
      here = afresh
    }
    for piece in pieces {
      block(width: 100%, above: piece.gap, below: 0pt, breakable: piece.breakable, piece.body)
    }
    at = here
  }
}
