// Everyone's first table, by surname, in print that can be read standing at the entrance.
#import "look.typ": *
#import "layouts.typ": list-pages

#let rows = 18 // as in contents.py

#let start(guest) = if guest.sits_out { text(12pt)[Sits out\ round 1] } else if guest.table.len() <= 4 {
  text(21pt, guest.table)
} else { box(width: 26mm, fit(guest.table, 16pt, 10mm)) }

#let column(guests) = grid(columns: 100%, rows: (100% / rows,), ..guests.enumerate().map(((index, guest)) => {
  let first = index == 0 or guests.at(index - 1).initial != guest.initial
  block(width: 100%, height: 100%, fill: if calc.even(index) { tint }, radius: 1.5mm, inset: (x: 2mm), grid(
    columns: (7mm, 1fr, auto), rows: 100%, column-gutter: 1.5mm, align: (horizon, horizon, horizon + right),
    text(16pt, weight: "bold", fill: accent, if first { guest.initial }),
    fit(guest.name, 17pt, 10mm, stress: guest.surname),
    strong(start(guest)),
  ))
}))

#list-pages([Find your table], [Listed by last name.], data.chart, column)
