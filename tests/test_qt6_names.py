import ast

import qt6

OLD_STYLE = ast.parse("""
from qgis.core import Qgis, QgsTask
from qgis.PyQt.QtCore import QRegExp, Qt
Qt.AlignLeft
QgsTask.CanCancel
Qgis.Warning
Qgis.NoSuchThing
Qt.AlignmentFlag.AlignLeft, QgsTask.Flag.CanCancel, Qgis.MessageLevel.Warning
QRegExp()
dialog.exec_()
""")


def test_the_plugin_names_every_enum_in_full():
    problems = [
        (file.name, *found) for file, tree in qt6.qt_sources().items() for found in qt6.unscoped_or_unknown(tree)
    ]
    assert problems == []


def test_the_checks_see_qt_5_habits():
    assert {line for line, _ in qt6.unscoped_or_unknown(OLD_STYLE)} == {4, 5, 6, 7}
    kept = {"QtWidgets.QDialog", "QtCore.Qt", "QtCore.Qt.AlignmentFlag", "QtCore.Qt.AlignmentFlag.AlignLeft"}
    assert {line for line, _ in qt6.gone_from_qt6(OLD_STYLE, kept | {"QtWidgets.QDialog.exec_"}, kept)} == {4, 9, 10}
