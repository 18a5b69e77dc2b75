"""A small algorithm that copies a layer, for tests of reading and writing."""

import processing
import shapely
from support import scratch

from popdecomp.algorithms import parameters
from popdecomp.algorithms.base import Algorithm
from popdecomp.core.errors import InputError

SQUARES = [shapely.box(i, 0, i + 1, 1) for i in range(3)]
FIELDS = {"count": [1, None, 3], "share": [0.5, 1.5, None], "kind": [None, "餐饮", "é"]}


class Copy(Algorithm):
    key = title = keywords = manual = "copy"
    group_key = "space"
    meanwhile = staticmethod(lambda run: None)  # for tests to replace

    def parameters(self):
        yield parameters.layer("INPUT", "", "", parameters.TABLE, required=True)
        yield parameters.raster("RASTER", "", "")
        yield parameters.flag("FAIL", "", "")
        yield parameters.sink("OUTPUT", "Copy", "", required=True)
        yield parameters.sink("SECOND", "Second copy", "")
        yield parameters.report("")

    def compute(self, run):
        layer = run.layer("INPUT")
        table = layer.read(geometry=layer.source.sourceCrs().isValid())
        self.meanwhile(run)
        run.outputs.table("OUTPUT", table, style=lambda result: result.setOpacity(0.5))
        run.outputs.table("SECOND", table)
        if run.outputs.wants("REPORT"):
            run.outputs.file("REPORT").write_text(str(run.settings()))
        if run.flag("FAIL"):
            raise InputError("Failed on purpose.")


def copy(source, name="copy.gpkg", context=None, **more):
    return processing.run(Copy().create(), {"INPUT": source, "OUTPUT": scratch(name)} | more, context=context)["OUTPUT"]
