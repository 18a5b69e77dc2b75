import threading
import time

import numpy as np
import pytest

from popdecomp.core.geometry import projection
from popdecomp.core.lasting_threads import Pool
from popdecomp.core.threads import at_most_threads, thread_map


def test_a_pool_keeps_to_its_threads_and_to_the_order():
    running, most, begun, pool = set(), [], [], Pool(1)

    def work():
        running.add(threading.get_ident())
        most.append(len(running))
        time.sleep(0.002)
        running.discard(threading.get_ident())

    futures = [pool.submit(lambda number=number: (begun.append(number), work())) for number in range(20)]
    assert all(future.result(5) for future in futures) and begun == list(range(20)) and max(most) == 1


def test_a_failure_reaches_the_caller_and_work_not_begun_is_dropped():
    begun, release = [], threading.Event()

    def work(number):
        begun.append(number)
        return 1 / number if number < 1 else release.wait(5)

    with at_most_threads(1), pytest.raises(ZeroDivisionError):
        list(thread_map(work, range(4)))
    release.set()
    time.sleep(0.05)
    assert len(begun) <= 2


def test_threads_are_used_again_however_maps_are_nested():
    before = threading.active_count()
    for _ in range(100):
        assert list(thread_map(lambda row: sum(thread_map(abs, [row, -1], threads=2)), range(3), threads=2)) == [
            1,
            2,
            3,
        ]
    assert threading.active_count() - before < 30


def test_no_thread_uses_a_transformation_that_another_made(monkeypatch):
    makers, make = [], projection._new_transformation
    monkeypatch.setattr(projection, "_new_transformation", lambda *key: makers.append(key) or make(*key))
    crs = [projection.as_wkt(code) for code in ("EPSG:32601", "EPSG:32602")]
    for _ in range(2):
        thread = threading.Thread(target=projection.reproject, args=(np.array([[500_000.0, 100.0]]), *crs))
        thread.start()
        thread.join()
    assert len(makers) == 2
