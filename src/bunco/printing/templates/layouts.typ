// Layouts that several parts share.
#import "look.typ": *

// The top of a sheet that is cut from a page. It has the theme's border, but no flags.
#let small-heading = grid(
  columns: (1fr, auto), rows: (trim-height(0mm), 1fr), column-gutter: 3mm, align: horizon,
  grid.cell(colspan: 2, if has-border { border(trim-height(0mm)) }),
  festive(fit(data.title, 15pt, 8mm)), emblem(8mm),
)

// Numbered pages of two columns. `draw` gives a column's rows, which are already split into columns.
#let list-pages(heading, footer, pages, draw) = for (index, columns) in pages.enumerate() {
  page(grid(
    columns: 100%, rows: (masthead-height, 1fr, 7mm),
    masthead(heading, aside: join-qr),
    grid(columns: (1fr, 1fr), rows: 100%, column-gutter: 7mm, ..columns.map(draw)),
    align(bottom, text(11pt)[#footer #h(1fr) Page #(index + 1)]),
  ))
}

// Two columns that can break between any two pieces, in the largest type that holds them.
#let two-columns(pieces) = layout(room => {
  if pieces.len() < 2 { return pieces.join() }
  let gutter = 7mm
  let parted(size) = {
    let heights = pieces.map(piece => measure(text(size, piece), width: (room.width - gutter) / 2).height)
    let taller(cut) = calc.max(heights.slice(0, cut).sum(), heights.slice(cut).sum())
    let cut = range(1, pieces.len()).sorted(key: taller).first()
    (cut: cut, height: taller(cut))
  }
  let size = 15pt
  while size > 3pt and parted(size).height > room.height { size *= 0.97 }
  let cut = parted(size).cut
  set text(size)
  grid(columns: (1fr, 1fr), column-gutter: gutter, pieces.slice(0, cut).join(), pieces.slice(cut).join())
})

#let one-page(heading, pieces) = page(grid(
  columns: 100%, rows: (masthead-height, 1fr), masthead(heading), two-columns(pieces),
))

// Pieces for `one-page`. A heading travels with its first line.
#let headed(heading, lines) = lines.enumerate().map(((index, line)) => block(width: 100%, inset: (bottom: 0.7em), {
  set par(leading: 0.42em)
  if index == 0 { block(inset: (top: 0.5em, bottom: 0.6em), heading) }
  line
}))
