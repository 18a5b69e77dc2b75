import shutil
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from checkout import ROOT
from local_cluster import local_cluster
from qgis.core import QgsProcessingFeatureSourceDefinition, QgsProcessingFeedback
from support import read, refusal, run, write_layer
from town import SHOPS, mapped, town

from popdecomp.core.mapping import cluster


def test_a_cluster_gives_the_numbers_of_threads_even_when_a_worker_is_killed(tmp_path, monkeypatch):
    selection = QgsProcessingFeatureSourceDefinition(
        write_layer("land", [shop.buffer(90) for shop in SHOPS[:40]]), featureLimit=30
    )
    inputs = town(LANDUSE=selection, MODEL="auto", TILE_SIZE=8)
    expected = read(run("mappopulation", **inputs)["OUTPUT"])
    with local_cluster(tmp_path, [ROOT, ROOT]) as (address, workers):
        result = run("mappopulation", **inputs, SCHEDULER=address)
        assert "2 workers" in result.log
        pd.testing.assert_frame_equal(read(result["OUTPUT"]), expected)

        unseen, plain_map = Path(write_layer("unseen", SHOPS)), cluster.Cluster.map

        def map_without_the_file(*arguments):
            unseen.unlink(missing_ok=True)
            return plain_map(*arguments)

        monkeypatch.setattr(cluster.Cluster, "map", map_without_the_file)
        message = refusal("mappopulation", **inputs | {"POINTS": str(unseen)}, SCHEDULER=address)
        assert "unseen.gpkg" in message and "same path" in message

        feedback = QgsProcessingFeedback()
        feedback.progressChanged.connect(lambda done: done > 12 and workers[0].kill())
        result = run("mappopulation", feedback, **inputs, SCHEDULER=address)
        assert workers[0].poll() is not None
        pd.testing.assert_frame_equal(read(result["OUTPUT"]), expected)


def test_a_worker_of_another_version_is_refused(tmp_path, monkeypatch):
    other = tmp_path / "other"
    shutil.copytree(ROOT / "core", other / "core")
    (other / "core" / "__init__.py").write_text('VERSION = "0.0.1"')
    with local_cluster(tmp_path, [other]) as (address, _):
        assert "has PopDecomp 0.0.1" in refusal("mappopulation", **town(), SCHEDULER=address)
        monkeypatch.setattr(cluster, "sys", SimpleNamespace(version_info=(3, 99)))
        assert "this is 3.99; Dask needs the same" in refusal("mappopulation", **town(), SCHEDULER=address)


def test_a_scheduler_with_no_workers_or_none_at_all_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with local_cluster(tmp_path, []) as (address, _):
        assert "no workers" in refusal("mappopulation", **town(), SCHEDULER=address)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "No Dask scheduler" in refusal(
            "mappopulation", **town(), SCHEDULER=f"127.0.0.1:{unused.getsockname()[1]}"
        )


def test_threads_need_no_dask_and_open_no_port(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("opened a port"))
    assert len(mapped(TILE_SIZE=8)) == 900
    assert "pip install --upgrade distributed" in refusal("mappopulation", **town(), SCHEDULER="127.0.0.1:1")
