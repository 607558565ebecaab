// Four score sheets to a page, or two if each has a tally grid on its back. A fold puts the back behind its own
// front on any printer, which two-sided printing does only if the paper is turned the right way.
#import "look.typ": *
#import "layouts.typ": small-heading
#show: pages

#let games = range(1, data.games + 1)
#let rolled = data.rolled
#let round-label(index, target) = layout(row => grid(
  columns: 2, column-gutter: 2mm, align: horizon,
  text(15pt, weight: "bold", str(index + 1)), die(target, calc.min(5.6mm, row.height - 0.8mm)),
))
#let chart(rows, ..cells) = table(
  columns: (20mm, ..games.map(_ => 1fr)), rows: (7mm, ..rows), align: center + horizon, inset: 0pt, stroke: rule,
  fill: (_, row) => if row == 0 { tint },
  ..("Round", ..games.map(game => data.game + " " + str(game))).map(words => text(weight: "bold", fit(words, if data.games > 3 { 11pt } else { 13pt }, 6mm))),
  ..cells,
)
#let by-round(cell) = data.targets.enumerate().map(((index, target)) => {
  (round-label(index, target), ..games.map(_ => cell))
}).flatten()

#let marks = if data.round_by_round {
  let choice = text(17pt, grid(columns: (1fr, 1fr), [W], [L]))
  chart(
    data.targets.map(_ => 1fr) + rolled.map(_ => 1.2fr),
    ..by-round(if data.games > 2 { choice } else { text(17pt, grid(columns: (1fr, 1fr), [Won], [Lost])) }),
    ..rolled.map(what => (text(weight: "bold", fit(what, 13pt, if rolled.len() > 2 { 5.5mm } else { 7.5mm })), ..games.map(_ => []))).flatten(),
  )
} else {
  table(
    columns: 100%, rows: (2fr, 2fr, ..rolled.map(_ => 1fr)), inset: 2mm, stroke: rule,
    ..("Wins", "Losses", ..rolled).map(strong),
  )
}

#let how = {
  if not data.round_by_round [Make a mark for each win, loss and #data.bunco;.]
  else if data.games > 2 [Circle W (won) or L (lost). Mark each #data.bunco;.]
  else [Circle Won or Lost. Mark each #data.bunco;.]
}

#let totals = {
  let columns = ("Wins", "Losses", ..rolled)
  let total(what) = block(
    width: 100%, height: 100%, radius: 2mm, stroke: 1.8pt + accent, inset: (y: 1.5mm),
    align(center + top, text(weight: "bold", fit(what, if rolled.len() > 1 { 11pt } else { 13pt }, 6mm))),
  )
  grid(
    columns: (auto, ..columns.map(_ => 1fr)), rows: 100%, column-gutter: 2mm, align: horizon,
    rotate(-90deg, reflow: true, text(13pt, weight: "bold", fill: accent)[Totals]), ..columns.map(total),
  )
}

#let front = grid(
  columns: 100%, rows: (..sheet-top, 6mm, 1fr, 2.5mm, 18mm),
  small-heading, [], pad(top: 0.5mm, text(12pt, how)), marks, [], totals,
)

#let back = grid(
  columns: 100%, rows: (trim-height(3.5mm), 11.5mm, 1fr),
  bunting(16, trim-height(3.5mm)),
  align(horizon, text(16pt, weight: "bold")[Tally your team’s points]),
  if data.round_by_round { chart(data.targets.map(_ => 1fr), ..by-round([])) } else {
    table(columns: (1fr,) * 3, rows: (1fr,) * 8, stroke: rule)
  },
)

#let half = if data.tally_on == "sheets" {
  grid(columns: halves, rows: 100%, front, crease([fold here, printed side out], "dotted", upright: true), back)
} else {
  grid(columns: halves, rows: 100%, front, crease([cut here], "dashed", upright: true), front)
}

#grid(columns: 100%, rows: halves, half, crease([cut here first], "dashed"), half)
