"""Keep i18n/ in step with the `tr("...")` literals in the code.

python tools/translations.py              extract the texts, and compile
python tools/translations.py missing      print the untranslated texts, as JSON to fill in
python tools/translations.py merge FILE   take translations from such JSON, and compile
"""

import argparse
import ast
import json
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from string import Formatter

from checkout import ROOT
from package import plugin_files

CONTEXT = "PopDecomp"
CREDIT = " Model-translated: written by a language model, and not reviewed by a native speaker. "


def texts_in(source: Path) -> list[str]:
    texts = []
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr":
            if not isinstance(node.args[0], ast.Constant):
                raise ValueError(f"{source}:{node.lineno}: tr() takes a literal, or its text cannot be extracted")
            texts.append(node.args[0].value)
    return texts


def extract(root: Path = ROOT) -> list[str]:
    """Sorted, so that moving code leaves the catalogue as it is."""
    return sorted({text for file in plugin_files(root) if file.suffix == ".py" for text in texts_in(file)})


def read(catalogue: Path) -> dict[str, str]:
    """Each text's translation; empty where there is none."""
    messages = ElementTree.parse(catalogue).iter("message") if catalogue.exists() else ()
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def fields(text: str) -> set[tuple[str, str, str | None]]:
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def update(catalogue: Path, texts: list[str], new: dict[str, str]) -> None:
    """Write the .ts and its .qm with just these texts, keeping the translations that `new` does not replace."""
    known = read(catalogue) | {text: translation for text, translation in new.items() if translation}
    if unknown := set(new) - set(texts):
        raise ValueError(f"Not in the code: {sorted(unknown)}")
    if broken := [text for text in texts if known.get(text) and fields(known[text]) != fields(text)]:
        raise ValueError(f"A translation must keep its text's {{fields}}: {broken}")
    root = ElementTree.Element("TS", version="2.1", language=catalogue.stem.partition("_")[2], sourcelanguage="en")
    root.append(ElementTree.Comment(CREDIT))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in texts:
        message, translation = ElementTree.SubElement(context, "message"), known.get(text)
        ElementTree.SubElement(message, "source").text = text
        ElementTree.SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    ElementTree.indent(root)
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    catalogue.write_text(f"{header}{ElementTree.tostring(root, 'unicode')}\n", encoding="utf-8")
    subprocess.run(["lrelease", catalogue, "-qm", catalogue.with_suffix(".qm")], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", nargs="?", choices=("missing", "merge"))
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--language", default="zh_CN")
    options = parser.parse_args()
    if (options.action == "merge") != bool(options.file):
        parser.error("merge, and only merge, takes a file")
    catalogue, texts = ROOT / "i18n" / f"popdecomp_{options.language}.ts", extract()
    if options.action == "missing":
        known = read(catalogue)
        print(json.dumps({text: "" for text in texts if not known.get(text)}, ensure_ascii=False, indent=1))
    else:
        update(catalogue, texts, json.loads(options.file.read_text(encoding="utf-8")) if options.file else {})


if __name__ == "__main__":
    main()
