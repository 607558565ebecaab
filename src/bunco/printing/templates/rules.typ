// The guests' rules on one page, in the largest type that holds them.
#import "look.typ": *
#import "drawings.typ": drawing

#let roll(row) = stack(
  spacing: 2.2mm,
  stack(dir: ltr, spacing: 1mm, ..row.dice.map(face => die(face, 7.5mm, solid: face == data.example))),
  ..if row.worth == "" { (fit(row.roll, 12pt, 20mm),) } else {
    (text(weight: "bold", fit(row.worth, 14pt, 8mm)), text(11pt, row.roll))
  },
)

#let scoring = if data.scoring != () { block(width: 100%, radius: 3mm, fill: tint, inset: (x: 2mm, y: 3mm), {
  align(center, text(12pt, weight: "bold")[Example: rolling for #data.example;s])
  v(3mm)
  grid(columns: data.scoring.map(_ => 1fr), column-gutter: 4mm, align: center, ..data.scoring.map(roll))
}) }

#let topic((heading, picture, lines)) = (
  context drawing(picture, 5 * text.size),
  block(below: 0.6em, festive(text(1.3em, heading))) + list(marker: text(fill: accent)[•], spacing: 0.5em, ..lines),
)

#let book = fill-cell(17pt, grid(
  columns: (auto, 1fr), column-gutter: 1.1em, inset: (y: 0.55em), align: horizon,
  stroke: (_, row) => if row > 0 { (top: 0.7pt + soft) },
  ..data.short_rules.map(topic).flatten(),
))

#let gifts = if data.gifts != () {
  block(width: 100%, radius: 3mm, stroke: 1.2pt + accent, inset: 2.5mm, grid(
    columns: (1fr,) * calc.min(6, data.gifts.len()), gutter: 3mm, align: center,
    ..data.gifts.map(((prize, gift)) => stack(spacing: 2mm, festive(fit(prize, 14pt, 9mm)), fit(gift, 12pt, 13mm))),
  ))
}

#page(grid(
  columns: 100%, rows: (auto, auto, 3mm, 1fr, auto),
  masthead(aside: join-qr)[How to play Bunco], scoring, [], book, gifts,
))
