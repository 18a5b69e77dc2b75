"""Run pip in QGIS's own Python, in a process of its own."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from qgis.core import QgsNetworkAccessManager
from qgis.PyQt.QtCore import QProcess, QProcessEnvironment
from qgis.PyQt.QtNetwork import QNetworkProxy

from ...core.errors import InputError
from ...core.libraries import FLATPAK_INSTALL, LIBRARIES, in_flatpak, is_installed
from ...core.monitor import Monitor
from ...core.text import tr


def find_python(executable: Path, prefix: Path) -> Path:
    """The interpreter that QGIS embeds. On Windows and macOS `sys.executable` is QGIS, which would open again."""
    candidates = (
        prefix / "python.exe",  # Windows
        prefix / "bin" / f"python{sys.version_info.major}.{sys.version_info.minor}",  # Linux and conda
        executable.parent / "python",  # the macOS bundle's wrapper, which sets PYTHONHOME
        executable.parent / "bin" / "python3",  # older macOS bundles
    )
    for candidate in candidates:
        if candidate.is_file():
            return candidate
    message = tr("QGIS's Python was not found in {folder}; install the libraries with your system's package manager.")
    raise InputError(message.format(folder=prefix))


def pip_environment() -> QProcessEnvironment:
    """pip sees the libraries that QGIS sees, and uses the proxy from QGIS's options."""
    environment = QProcessEnvironment()
    settings = {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path))), "PYTHONIOENCODING": "utf-8"}
    proxy = QgsNetworkAccessManager.instance().fallbackProxy()
    if proxy.type() in (QNetworkProxy.ProxyType.HttpProxy, QNetworkProxy.ProxyType.HttpCachingProxy):
        login = f"{quote(proxy.user(), safe='')}:{quote(proxy.password(), safe='')}@" if proxy.user() else ""
        settings["PIP_PROXY"] = f"http://{login}{proxy.hostName()}:{proxy.port()}"
    for name, value in (os.environ | settings).items():
        environment.insert(name, value)
    return environment


def pip_install(arguments: Sequence[str], scratch: Path, temporary: Path, monitor: Monitor) -> None:
    """Blocks, passing pip's lines to `monitor.info`. Only wheels are taken, since users have no compiler."""
    environment, process = pip_environment(), QProcess()
    environment.insert("TMPDIR", str(temporary))  # a killed pip does not clear up
    process.setProcessEnvironment(environment)
    process.setWorkingDirectory(str(scratch))
    process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
    options = ["--only-binary=:all:", "--no-user", "--no-input", "--progress-bar=off", "--disable-pip-version-check"]
    python = find_python(Path(sys.executable), Path(sys.prefix))
    process.start(str(python), ["-u", "-m", "pip", "install", *options, *arguments])
    if not process.waitForStarted():
        raise InputError(tr("{python} did not start ({error}).").format(python=python, error=process.errorString()))
    lines = []
    try:
        while process.state() != QProcess.ProcessState.NotRunning:
            monitor.check()
            process.waitForFinished(100)
            while process.canReadLine():
                lines.append(bytes(process.readLine()).decode(errors="replace").rstrip())
                monitor.info(lines[-1])
    finally:
        process.kill()
        process.waitForFinished()
    if process.exitCode() or process.exitStatus() != QProcess.ExitStatus.NormalExit:
        raise InputError(explain_failure("\n".join(lines)))


def explain_failure(log: str) -> str:
    if "No module named pip" in log and in_flatpak():
        return tr("Flatpak's QGIS has no pip; in a terminal, run {command} and restart QGIS.").format(
            command=FLATPAK_INSTALL.format(packages=_missing())
        )
    if "No module named pip" in log or "no such option" in log:
        return tr("QGIS's Python needs pip 22.2 or later; install it (python3-pip on Linux) and try again.")
    if "Retrying (" in log:
        return tr("The download failed; check the connection, and the proxy in Settings > Options > Network.")
    if "ResolutionImpossible" in log or "No matching distribution" in log:
        return tr("No release fits this QGIS and its own libraries; untick the one that the log names, or update QGIS.")
    return tr("The install failed; the log's last lines say why.")


def _missing() -> str:
    return " ".join(each.package for name, each in LIBRARIES.items() if each.usual and not is_installed(name))
