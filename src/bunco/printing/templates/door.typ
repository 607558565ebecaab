// The guests by surname, then lines for those who were not expected.
#import "look.typ": *

#let tick-box = square(size: 6mm, radius: 1mm, stroke: 1.1pt)
#let entry(initial, body, stroke: 0.4pt + luma(170)) = block(breakable: false, width: 100%, grid(
  columns: (8mm, 9mm, 1fr), align: horizon,
  text(15pt, weight: "bold", fill: accent, initial),
  pad(y: 2.1mm, tick-box),
  grid.cell(stroke: (bottom: stroke), inset: (y: 1.8mm), body),
))

#set page(
  margin: (top: edge + masthead-height + 1.5mm, bottom: edge + 7mm), columns: 2, header-ascent: 1.5mm, footer-descent: 3mm,
  header: masthead(aside: join-qr)[Door list],
  footer: context text(11pt)[
    #if data.door != () [#data.door.len() on the list, by last name.] Check off each guest who arrives.
    #h(1fr) Page #counter(page).display()
  ],
)
#set columns(gutter: 7mm)
#counter(page).update(1)

#for (index, guest) in data.door.enumerate() {
  let first = index == 0 or data.door.at(index - 1).initial != guest.initial
  let name = fit(guest.name, 16pt, 17mm, stress: guest.surname)
  let line = if guest.table == none { name } else {
    grid(columns: (1fr, auto), column-gutter: 2mm, align: horizon, name, text(12pt, guest.table_name))
  }
  let owes = if guest.owes != none { box(stroke: 1pt, radius: 1mm, inset: (x: 1.5mm), outset: (y: 1mm), strong[Owes #guest.owes]) }
  let below = (owes, if guest.note != "" { emph(guest.note) }).filter(part => part != none)
  entry(if first { guest.initial }, if below == () { line } else { stack(spacing: 3mm, line, text(12pt, below.join(h(2mm)))) })
}

#if data.door != () { block(sticky: true, inset: (top: 7mm, bottom: 2mm), festive(text(22pt)[Walk-ins])) }
#for _ in range(data.walk_ins) { entry(none, v(8mm), stroke: rule) }
