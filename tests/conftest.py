import tempfile

import pytest
from checkout import load_package, process_environment, start_qgis
from hypothesis import settings

load_package()
settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

_profile = tempfile.TemporaryDirectory(prefix="popdecomp-tests-", ignore_cleanup_errors=True)
start_qgis(_profile.name)


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def process_env(tmp_path_factory):
    """For `checkout.qgis_process`."""
    return process_environment(tmp_path_factory.mktemp("process"))
