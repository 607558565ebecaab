// The winners, on one page whatever their names. Raffles, and prizes past the eighth, follow in a list.
#import "look.typ": *
#show: pages

#let rosette(size) = box(width: size, height: size * 1.25, {
  for side in (-1, 1) {
    let tail = ((0, 50), (26, 50), (42, 117), (24, 110), (13, 125))
    place(top + left, polygon(fill: soft, ..tail.map(((x, y)) => (size * (50 + side * x) / 100, size * y / 100))))
  }
  let frill = range(40).map(step => {
    let (reach, angle) = (size * if calc.even(step) { 0.5 } else { 0.43 }, step * 9deg)
    (size / 2 + reach * calc.cos(angle), size / 2 + reach * calc.sin(angle))
  })
  place(top + left, polygon(fill: accent, ..frill))
  place(top + left, dx: size * 0.15, dy: size * 0.15, circle(radius: size * 0.35, fill: white))
  place(top + left, dx: size * 0.3, dy: size * 0.3, rotate(-10deg, die(5, size * 0.4)))
})

#let card(prize) = layout(room => {
  // Everything on a card is measured in hundredths of its height.
  let unit = calc.min(room.height, 42mm) / 100
  let winner = if prize.winner != "" { text(weight: "bold", fit(prize.winner, unit * 32, unit * 34)) }
    else if prize.open { align(bottom, pad(bottom: unit * 4, write-on)) }
  block(width: 100%, height: unit * 100, radius: 4mm, fill: tint, inset: (x: 5mm), grid(
    columns: (auto, 1fr), rows: 100%, column-gutter: 6mm, align: left + horizon,
    rosette(unit * 66),
    grid(
      columns: 100%, rows: (unit * 22, unit * 38, unit * 22),
      festive(fit(prize.prize, unit * 22, unit * 22)), winner, fit(prize.note, calc.max(unit * 15, 11pt), unit * 22),
    ),
  ))
})

#let leaders = if data.leaders != () {
  pad(top: 6mm, bottom: 2mm, x: 5mm, grid(
    columns: (auto, 1fr), column-gutter: 5mm, row-gutter: 3.5mm, align: left + horizon,
    grid.cell(colspan: 2, festive(text(22pt, data.leaders_heading))),
    ..data.leaders.map(((wins, who)) => (text(17pt, weight: "bold", wins), fit(who, 17pt, 11mm))).flatten(),
  ))
}

#let thanks = {
  if data.raised != none { pad(top: 5mm, text(22pt, weight: "bold", data.raised)) }
  if data.donors != none { pad(top: 4mm, fit(data.donors, 14pt, 26mm)) }
}

#let cards = if data.prizes == () { tumbling(32mm) } else {
  layout(room => {
    let (count, gap) = (data.prizes.len(), 3mm)
    let height = calc.min(42mm, (room.height - gap * (count - 1)) / count)
    grid(columns: 100%, rows: height, row-gutter: gap, ..data.prizes.map(card))
  })
}

#block(width: 100%, height: 100%, stroke: 2.5pt + accent, inset: (x: 8mm, bottom: 2mm), grid(
  columns: 100%, rows: (11mm, 26mm, 15mm, auto, 24mm, 1fr, auto, auto, 16mm), align: center + horizon,
  pad(x: -8mm, bunting(16, 11mm)),
  emblem(19mm),
  text(weight: "bold", fit(data.title, 26pt, 14mm)),
  if data.date != "" { pad(bottom: 2mm, text(14pt, data.date)) },
  pad(bottom: 3mm, festive(text(58pt, data.heading))),
  cards,
  leaders,
  thanks,
  festive(text(20pt, data.footer)),
))

#if data.more != () {
  set page(
    margin: (top: edge + masthead-height + 1.5mm), columns: 2, header-ascent: 1.5mm, header: masthead[More winners],
  )
  for (index, (prize, winner)) in data.more.enumerate() {
    block(breakable: false, width: 100%, fill: if calc.even(index) { tint }, radius: 1.5mm, inset: 2.5mm, stack(
      spacing: 2mm, festive(fit(prize, 14pt, 10mm)), text(weight: "bold", fit(winner, 16pt, 12mm)),
    ))
  }
}
