// Who hosts each night of the year ahead, beside the regulars and the substitutes.
#import "look.typ": *
#show: pages

#let people(heading, names) = if names != () {
  block(inset: (bottom: 0.6em), festive(text(1.5em, heading)))
  for name in names { block(inset: (y: 0.28em), name) }
  v(1.2em)
}

#masthead[Hosting schedule]
#v(5mm)
#set text(13pt)
#grid(
  columns: (2.5fr, 1fr), column-gutter: 9mm,
  table(
    columns: (auto, 1fr), stroke: none, align: horizon, inset: (x: 2.5mm, y: if data.nights.len() > 14 { 1.9mm } else { 5.2mm }),
    fill: (_, row) => if calc.even(row) { tint },
    ..data.nights.map(night => (night.day, if night.host == "" { pad(top: 4mm, write-on) } else { strong(night.host) })).flatten(),
  ),
  { people([Regulars], data.regulars); people([Subs], data.substitutes) },
)
