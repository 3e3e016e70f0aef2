import json
import subprocess
from pathlib import Path

import pytest

import pellucid
from pellucid._commands import PROGRAM


@pytest.fixture(autouse=True)
def _alone(tmp_path, monkeypatch):
    """Each test has a folder and a cache of its own, and no kept scene."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("PELLUCID_CACHE_MB", raising=False)
    pellucid.forget()


@pytest.fixture
def scene():
    """A ball of skin that shadows a floor, under a sun, a lamp behind it and a sky."""
    ball = [[0, -4], [2.8, -2.8], [4, 0], [2.8, 2.8], [0, 4]]
    return {
        "units": "mm",
        "camera": {"type": "perspective", "position": [0, 6, 30], "look_at": [0, 0, 0], "fov": 20},
        "film": {"width": 20, "height": 16},
        "render": {"spp": 16},
        "lights": [
            {"type": "distant", "direction": [1, -1, -0.3], "irradiance": 3},
            {"type": "point", "position": [9, 3, -6], "intensity": 90},
            {"type": "environment", "radiance": 0.1},
        ],
        "materials": {
            "skin": {"type": "random_walk", "medium": "skin1", "roughness": 0.4},
            "floor": {"type": "diffuse", "color": 0.4},
        },
        "shapes": [
            {"type": "lathe", "profile": ball, "smooth": True, "segments": 16, "material": "skin"},
            {
                "type": "box",
                "size": [30, 1, 30],
                "material": "floor",
                "transform": [{"translate": [0, -4.6, 0]}],
            },
        ],
    }


@pytest.fixture
def command(scene):
    """Runs the program, with the scene as it is by then in scene.json."""

    def run(*arguments):
        Path("scene.json").write_text(json.dumps(scene))
        return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def checkout():
    return Path(__file__).parents[2]
