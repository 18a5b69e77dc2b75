"""One HTML page that needs no network and no other file. All text given to it is escaped."""

import base64
import io
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from numbers import Real
from pathlib import Path
from string import Template
from typing import Any

from ..libraries import require
from ..text import format_value, tr

RESOURCES = Path(__file__).resolve().parents[2] / "resources"

_CHART_STYLE = {
    "svg.fonttype": "none",  # the browser draws the text, so every script shows
    "svg.hashsalt": "popdecomp",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "legend.frameon": False,
}
_NUMBER = ' class="number"'
_MOST_UNSCROLLED, _MOST_UNBROKEN = 45, 18  # rows
_drawing = threading.Lock()  # matplotlib's settings are global


class Numerals(str):
    """Text such as a range, which lines up as numbers do."""


class Page:
    def __init__(self, title: str) -> None:
        self._title = title
        self._parts: list[str] = []

    def heading(self, text: str, level: int = 2) -> None:
        self._parts.append(f"<h{level}>{escape(text)}</h{level}>")

    def paragraph(self, text: str, lead: bool = False) -> None:
        self._parts.append(f'<p class="{"lead" if lead else ""}">{escape(text)}</p>')

    def key_figures(self, figures: Iterable[tuple[str, str]]) -> None:
        """A row of large numbers, each with the words that follow it."""
        boxes = "".join(f"<div><strong>{escape(number)}</strong> {escape(words)}</div>" for number, words in figures)
        self._parts.append(f'<div class="figures">{boxes}</div>')

    def bullets(self, texts: Sequence[str]) -> None:
        if texts:
            self._parts.append(f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in texts)}</ul>")

    def appendix(self, title: str) -> None:
        """A heading after which come the methods."""
        self._parts.append(f'<h2 class="appendix">{escape(title)}</h2>')

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[object]], total: Sequence[object] = (), caption: str = ""
    ) -> None:
        def cells(row: Sequence[object], tag: str = "td") -> str:
            texts = (escape(format_value(value)) for value in row)
            return "".join(f"<{tag}{_NUMBER * (place in numeric)}>{text}</{tag}>" for place, text in enumerate(texts))

        rows = list(rows)
        numeric = {place for row in rows for place, value in enumerate(row) if isinstance(value, Real | Numerals)}
        body = "\n".join(f"<tr>{cells(row)}</tr>" for row in rows)
        body += f'<tr class="total">{cells(total)}</tr>' * bool(total)
        above = f'<p class="caption">{escape(caption)}</p>' * bool(caption)
        box = f'<div class="table{" long" * (len(rows) > _MOST_UNSCROLLED)}{" short" * (len(rows) <= _MOST_UNBROKEN)}">'
        self._parts.append(
            f"{above}{box}<table><thead><tr>{cells(header, 'th')}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def figure(self, draw: Callable[[Any], object], caption: str, size: tuple[float, float] = (9, 4)) -> None:
        """Add the chart that `draw` makes on a matplotlib `Figure` of `size` inches."""
        matplotlib = require("matplotlib")
        from matplotlib.figure import Figure

        svg = io.BytesIO()
        with _drawing, matplotlib.rc_context(_CHART_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure(figsize=size, layout="constrained")
            draw(figure)
            figure.savefig(svg, format="svg", dpi=150, metadata={"Date": None})
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
        self._parts.append(
            f'<figure><img src="{source}" alt="{escape(caption)}"><figcaption>{escape(caption)}</figcaption></figure>'
        )

    def markup(self, html: str) -> None:
        """Add HTML as it is. The caller escapes whatever came from users."""
        self._parts.append(html)

    def warnings(self, warnings: Sequence[str]) -> None:
        if warnings:
            self.heading(tr("What to check in the inputs"))
        for warning in warnings:
            self.markup(f"<p>{'<br>'.join(map(escape, warning.splitlines()))}</p>")

    def settings(self, settings: Mapping[str, str]) -> None:
        self.heading(tr("Settings and versions"))
        lines = "".join(f"<li><strong>{escape(name)}</strong> {escape(value)}</li>" for name, value in settings.items())
        self._parts.append(f'<ul class="settings">{lines}</ul>')

    def save(self, path: Path) -> None:
        """A translation of "en" gives its own language's tag."""
        template = Template((RESOURCES / "report.html").read_text(encoding="utf-8"))
        path.write_text(
            template.substitute(language=tr("en"), title=escape(self._title), body="\n".join(self._parts)),
            encoding="utf-8",
        )
