// Two sheets side by side for a table's points, with a row for each round.
#import "look.typ": *
#import "layouts.typ": small-heading
#show: pages

#let team(name, who) = stack(spacing: 1.5mm, text(16pt, weight: "bold", name), text(10pt, who))

#let row(round) = if round == none { ([],) * 4 } else {
  let (game, number, target) = round
  let rows = data.targets.len()
  let label = if rows < 3 { str(game) } else {
    rotate(-90deg, reflow: true, box(width: rows * 8mm, fit(data.game + " " + str(game), 13pt, 6mm)))
  }
  let opens = if number == 1 { (table.hline(stroke: 2pt), table.cell(rowspan: rows, strong(label))) }
  opens + (grid(columns: 2, column-gutter: 1.5mm, text(14pt, weight: "bold", str(number)), die(target, 5.6mm)), [], [])
}

#let sheet(rounds) = grid(
  columns: 100%, rows: (..sheet-top, 7mm, 1fr),
  small-heading,
  [],
  text(12pt)[Tally the points, and circle who won.],
  table(
    columns: (7mm, 14mm, 1fr, 1fr), rows: (13mm, ..rounds.map(_ => 1fr)),
    align: center + horizon, inset: 0pt, stroke: rule, fill: (_, row) => if row == 0 { tint },
    table.cell(colspan: 2, text(13pt, weight: "bold")[Round]),
    team([Us], [scorekeeper’s team]), team([Them], [the other team]),
    ..rounds.map(row).flatten(),
  ),
)

#grid(
  columns: halves, rows: 100%,
  sheet(data.tally_rounds.first()), crease([cut here], "dashed", upright: true), sheet(data.tally_rounds.last()),
)
