"""The chosen regression in words and figures."""

from ....core.text import tr
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns, TableView


class EquationView(View):
    title = tr("Equation")
    kinds = ("summary", "terms")
    pickers = ("region",)

    def __init__(self) -> None:
        super().__init__()
        self.equation, self.table, self.verdict = self.add(Note()), self.add(TableView()), self.add(Note())
        self.equation.setStyleSheet("font-weight: bold")

    def draw(self, focus: Focus) -> Columns:
        summary, terms = focus.in_region("summary"), focus.in_region("terms")
        equation, verdict, notes = (summary[name][0] if summary else None for name in ("equation", "verdict", "notes"))
        self.equation.say(*(equation or "").rsplit("; ", 1))
        key = tr("η is the regression's error, ε is white noise, and B steps back one period.")
        self.verdict.say(equation and key, verdict, notes)
        self.table.setVisible(terms is not None)
        if not terms:
            return summary.columns if summary else {}
        columns = {
            tr("Term"): terms["term"],
            tr("Estimate"): terms["estimate"],
            tr("Standard error"): terms["std_error"],
        }
        self.table.fill(columns)
        return columns
