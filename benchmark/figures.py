"""Collects each run's figures, and prints their medians beside the targets."""

from statistics import median


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


class Figures:
    def __init__(self) -> None:
        self._runs: dict[tuple[str, str, float | None, float | None], list[float]] = {}

    def add(
        self, name: str, value: float, unit: str = "", most: float | None = None, least: float | None = None
    ) -> None:
        self._runs.setdefault((name, f" {unit}".rstrip(), most, least), []).append(value)

    def table(self) -> str:
        rows = ["| Measure | Median | Range | Target |", "|---|---|---|---|"]
        for (name, unit, most, least), values in self._runs.items():
            middle = median(values)
            target = f"≤ {most:g}{unit}" if most else f"≥ {least:g}{unit}" if least else ""
            missed = ": **missed**" if (most and middle > most) or (least and middle < least) else ""
            spread = f"{_number(min(values))}–{_number(max(values))}"
            rows.append(f"| {name} | {_number(middle)}{unit} | {spread} | {target}{missed} |")
        return "\n".join(rows)
