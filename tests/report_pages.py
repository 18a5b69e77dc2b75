"""Read a report as its reader would."""

import base64
import re
from html import unescape
from pathlib import Path


class Report:
    """`opening` is the text before the methods, and `drawn` that of each chart."""

    def __init__(self, path):
        self.html = Path(path).read_text(encoding="utf-8")
        self.opening = self._text(self.html.partition("<body>")[2].partition('<h2 class="appendix">')[0])
        charts = [base64.b64decode(code).decode() for code in re.findall(r'svg\+xml;base64,([^"]+)', self.html)]
        self.drawn = [[unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)", chart)] for chart in charts]

    def table(self, heading):
        """The rows under a heading, by their first cell."""
        table = self.html.partition(f">{heading}</h2>")[2].partition("</table>")[0]
        rows = [
            [self._text(cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row)] for row in table.split("<tr")[1:]
        ]
        return {row[0]: dict(zip(rows[0][1:], row[1:], strict=True)) for row in rows[1:]}

    @staticmethod
    def _text(html):
        return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())
