"""The GIL, Ctrl-C and callbacks. Work that is not stopped here would take hours."""

import _thread
import os
import signal
import threading
from pathlib import Path

import pytest

import pellucid

ENDLESS = 1 << 29


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "work",
    [
        lambda scene, **more: pellucid.render(scene, spp=ENDLESS, **more),
        lambda scene, **more: pellucid.compare(
            scene, "skin", "lambert", "out", spp=ENDLESS, **more
        ),
        lambda scene, **more: pellucid.fit(
            scene, "skin", "lambert", "out.json", paths=1e12, **more
        ),
        lambda _, **more: pellucid.profile("marble", "out", walks=1 << 35, **more),
    ],
    ids=["render", "compare", "fit", "profile"],
)
def test_ctrl_c_stops_the_work(scene, work, threads):
    expected = pellucid.render(scene).rgb
    # The timer's thread can run only if the GIL is released.
    threading.Timer(0.7, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work(scene, threads=threads)
    assert not list(Path().glob("out*"))
    assert (pellucid.render(scene).rgb == expected).all()


def test_ctrl_c_leaves_a_checkpoint(scene):
    scene["film"] = {"width": 64, "height": 64}
    scene["materials"]["skin"] = {"type": "diffuse"}
    handler = signal.getsignal(signal.SIGINT)
    sent = []

    def interrupt_once(_label, share):
        if share > 0 and not sent:
            sent.append(share)
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        pellucid.render_to_file(scene, "a.exr", spp=512, threads=1, progress=interrupt_once)
    assert Path("a.exr").exists()
    pellucid.render_to_file(scene, "a.exr", spp=512, resume=True)
    assert pellucid.diff(pellucid.render(scene, spp=512), "a.exr")["error"] < 1e-5
    assert signal.getsignal(signal.SIGINT) is handler


def test_progress_rises_and_can_stop_the_work(scene):
    shares = []
    pellucid.render(scene, progress=lambda _label, share: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    with pytest.raises(ZeroDivisionError):
        pellucid.render(scene, spp=1 << 20, progress=lambda _label, share: 1 / (share == 0))


def test_notes_are_logged(scene, caplog):
    pellucid.render(scene | {"notes": ["Mind the gap."]})
    assert ("pellucid", "Mind the gap.") in [(r.name, r.message) for r in caplog.records]
