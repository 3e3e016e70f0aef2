import copy
import json
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pellucid


def afresh(scene, **options):
    pellucid.forget()
    return pellucid.render(scene, **options)


def test_a_dict_and_a_file_give_the_commands_picture(scene, command):
    printed = json.loads(
        command("render", "scene.json", "-o", "a.exr", "--seed=3", "--json").stdout
    )
    written = pellucid.read_picture("a.exr")
    before = copy.deepcopy(scene)
    for picture in (pellucid.render(scene, seed=3), pellucid.render(Path("scene.json"), seed=3)):
        assert picture.rgb.shape == (16, 20, 3)
        for layer in ("rgb", "variance", "albedo", "normal", "depth"):
            assert_array_equal(getattr(picture, layer), getattr(written, layer))
        for key in ("spp", "mean", "standard_error", "lost_paths"):
            assert picture.report[key] == pytest.approx(printed[key])
    assert scene == before


def test_the_variance_is_the_spread_between_seeds(scene):
    pictures = [pellucid.render(scene, seed=seed) for seed in range(40)]
    spread = np.var([picture.rgb for picture in pictures], axis=0, ddof=1)
    stated = np.mean([picture.variance for picture in pictures], axis=0)
    assert np.median(spread[stated > 0] / stated[stated > 0]) == pytest.approx(1, abs=0.1)
    assert np.isnan(pellucid.render(scene, spp=1).variance).all()


def test_a_picture_is_saved_shown_and_pickled(scene, command):
    picture = pickle.loads(pickle.dumps(pellucid.render(scene, exposure=1)))
    picture.save("a.exr")
    picture.save("a.png")
    assert_array_equal(pellucid.read_picture("a.exr").variance, picture.variance)
    assert picture._repr_png_() == Path("a.png").read_bytes()
    command("render", "scene.json", "-o", "b.png", "--exposure=1")
    assert pellucid.diff("a.png", "b.png")["rmse"] == 0
    with pytest.raises(pellucid.InputError, match=r"\.exr or \.png"):
        picture.save("a.tiff")


def test_an_error_has_the_commands_text(scene, command):
    scene["materials"]["skin"]["rughness"] = 1
    text = command("render", "scene.json", "-o", "a.exr").stderr.strip()
    assert 'did you mean "roughness"' in text
    for given, name in (("scene.json", "scene.json"), (scene, "<scene>.json")):
        with pytest.raises(ValueError) as caught:
            pellucid.render(given)
        assert str(caught.value) == text.replace("scene.json", name)
        assert caught.type is pellucid.InputError


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spp": 0}, "/render/spp: expected a number from 1"),
        ({"threads": 0}, "threads"),
        ({"time": -1}, "time"),
        ({"time": 1, "spp": 4}, "either"),
        ({"set": {"/film/width": float("nan")}}, "/film/width: expected a finite"),
        ({"set": {"/film/width": {1}}}, "cannot hold a set"),
        ({"set": {"film": 1}}, "expected /json/pointer"),
        ({"set": {"/materials": 1}}, "expected an object"),
    ],
)
def test_bad_options_are_refused(scene, options, message):
    pellucid.render(scene)
    with pytest.raises(pellucid.InputError, match=message):
        pellucid.render(scene, **options)


def test_an_error_keeps_its_text_if_that_is_not_utf8():
    Path("latin.json").write_bytes(b'{"units": "\xb5m"}')
    with pytest.raises(pellucid.InputError, match="not valid JSON in UTF-8"):
        pellucid.render("latin.json")


def test_a_misspelt_option_is_refused(scene):
    with pytest.raises(TypeError, match="samples"):
        pellucid.render(scene, samples=4)


def test_a_thousand_renders_keep_the_geometry(scene):
    scene["film"] = {"width": 4, "height": 4}
    kept = []
    for roughness in np.linspace(0, 1, 1000):
        scene["materials"]["skin"]["roughness"] = roughness
        last = pellucid.render(scene, spp=2)
        kept.append(last.report["kept_geometry"])
    assert kept == [False] + [True] * 999
    assert_array_equal(last.rgb, afresh(scene, spp=2).rgb)


def test_a_kept_scene_gives_the_picture_of_a_fresh_one(scene):
    stripes = np.indices((4, 4)).sum(axis=0) % 2 * 0.5
    changes = [
        ({"/materials/skin/medium": "skin2"}, True),
        ({"/materials/floor/color": stripes, "/render/seed": 2}, True),
        ({"/materials/floor/color": 0.5 - stripes}, True),
        ({"/materials/skin/type": "burley"}, False),  # Its shapes need not be closed.
        ({"/materials/skin/type": "lambert"}, True),
        ({}, True),
        ({"/materials/skin": {"type": "under_bump"}}, False),
        ({"/materials/skin": {"type": "under_bump", "kd": 0.2}}, True),
        ({"/lights/0/irradiance": 1}, False),
        ({"/camera/fov": 30}, False),
    ]
    pellucid.render(scene)
    pictures = [pellucid.render(scene, set=change) for change, _ in changes]
    for picture, (change, is_kept) in zip(pictures, changes, strict=True):
        fresh = afresh(scene, set=change)
        assert picture.report["kept_geometry"] == is_kept, change
        assert_array_equal(picture.rgb, fresh.rgb)
        assert json.loads(picture.header["pellucid.scene"]) == json.loads(
            fresh.header["pellucid.scene"]
        )


def test_files_that_change_are_read_again(scene):
    def write_floor(height):
        corners = "".join(f"v {x} {height} {z}\n" for x, z in ((-9, 9), (9, 9), (9, -9), (-9, -9)))
        Path("floor.obj").write_text(corners + "f 1 2 3 4\n")

    write_floor(-5)
    Path("profile.csv").write_text("0,0.1\n2,0\n")
    scene["shapes"][1] = {"type": "mesh", "file": "floor.obj", "material": "floor"}
    scene["materials"]["skin"] = {"type": "tabulated", "file": "profile.csv"}
    time.sleep(0.05)  # A file that has only just been saved is never trusted.
    first = pellucid.render(scene)
    Path("profile.csv").write_text("0,0.2\n2,0\n")
    second = pellucid.render(scene)
    write_floor(-6)
    third = pellucid.render(scene)
    assert second.report["kept_geometry"]
    assert second.rgb[8, 10].sum() > 1.3 * first.rgb[8, 10].sum()
    assert third.depth[-1, 0] > second.depth[-1, 0]


@pytest.fixture
def wall():
    """A square of arrays fills the view, under a sun that shows its colour as it is."""
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return {
        "units": "mm",
        "camera": {
            "type": "orthographic",
            "position": [0, 0, 9],
            "look_at": [0, 0, 0],
            "height": 2,
        },
        "film": {"width": 16, "height": 16},
        "render": {"spp": 4},
        "lights": [{"type": "distant", "direction": [0, 0, -1], "irradiance": np.pi, "angle": 0}],
        "materials": {"paint": {"type": "diffuse", "color": np.float32(1)}},
        "shapes": [
            {
                "type": "mesh",
                "positions": np.column_stack([corners * 2 - 1, np.zeros(4)]),
                "faces": np.array([[0, 1, 2], [0, 2, 3]], np.uint16),
                "uvs": corners,
                "material": "paint",
            }
        ],
    }


def test_an_array_is_a_texture_from_the_top_left(wall):
    quarters = np.array([[[1, 0, 0], [0, 1, 0]], [[0, 0, 1], [0.2, 0.2, 0.2]]])
    image = np.kron(quarters, np.ones((8, 8, 1)))

    def seen(color):
        return pellucid.render(wall, set={"/materials/paint/color": color}).rgb[4::8, 4::8]

    assert_allclose(seen(image), quarters, atol=1e-5)
    assert_allclose(seen({"type": "image", "file": image[::-1]}), quarters[::-1], atol=1e-5)
    assert_allclose(seen(image[..., 1])[..., 2], quarters[..., 1], atol=1e-5)
    assert_allclose(seen(np.full((2, 2, 4), 128, np.uint8)), 0.21586, atol=1e-4)  # It is sRGB.
    image *= 0.5
    assert_allclose(seen(image), quarters / 2, atol=1e-5)


def test_arrays_are_a_mesh_and_a_sky(wall):
    mesh = wall["shapes"][0]
    assert_allclose(pellucid.render(wall).depth, 9, atol=1e-5)
    mesh["positions"][:, 2] = 2
    mesh["faces"] = [[0, 1, 2, 3]]
    mesh["normals"] = np.tile([0.6, 0, 0.8], (4, 1))
    wall["lights"] = [{"type": "environment", "file": np.full((4, 8, 3), 2.0)}]
    picture = pellucid.render(wall)
    assert_allclose(picture.depth, 7, atol=1e-5)
    assert_allclose(picture.normal[8, 8], [0.6, 0, 0.8], atol=1e-5)
    assert picture.rgb.mean() == pytest.approx(2, rel=0.1)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("faces", [[0, 1, 4]], "names vertex 4"),
        ("faces", [[0, 1, -1]], "names vertex -1"),
        ("faces", [[0, 1]], "3 corners"),
        ("faces", [[0, 1, 2], [0, 1, 2, 3]], "rows of one length"),
        ("faces", [[0.0, 1, 2]], "whole numbers"),
        ("faces", np.zeros((0, 3), int), "no faces"),
        ("positions", np.full((4, 3), np.nan), "row 0"),
        ("positions", np.zeros((4, 2)), r"shape \(4, 3\)"),
        ("uvs", np.zeros((3, 2)), r"shape \(4, 2\)"),
        ("file", "a.obj", "either"),
    ],
)
def test_a_bad_mesh_is_refused(wall, key, value, message):
    wall["shapes"][0][key] = value
    with pytest.raises(pellucid.InputError, match=f"^/shapes/0.*{message}"):
        pellucid.render(wall)


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (np.full((2, 2), np.inf), "finite"),
        (np.zeros((2, 2, 5)), "shape"),
        (np.zeros((0, 2)), "shape"),
        (np.zeros((2, 2), int), "floats or uint8"),
    ],
)
def test_a_bad_image_is_refused(wall, image, message):
    with pytest.raises(pellucid.InputError, match=f"^/materials/paint/color.*{message}"):
        pellucid.render(wall, set={"/materials/paint/color": image})


def test_a_scene_that_is_read_finds_its_files_from_anywhere(wall):
    Path("far").mkdir()
    pellucid.render(wall, set={"/materials/paint/color": 0.25}).save("far/grey.exr")
    wall["shapes"] = [{"type": "rectangle", "size": 2, "material": "paint"}]
    wall["materials"]["paint"]["color"] = {"type": "image", "file": "grey.exr"}
    Path("far/wall.json").write_text("// A comment.\n" + json.dumps(wall))
    assert_allclose(pellucid.render(pellucid.read_scene("far/wall.json")).rgb, 0.25, atol=1e-5)


def test_threads_render_their_own_scenes(wall):
    def level(color):
        paint = {"paint": {"type": "diffuse", "color": color}}
        return pellucid.render(wall | {"materials": paint}).rgb.mean()

    colors = np.linspace(0, 1, 50)
    with ThreadPoolExecutor(4) as pool:
        assert_allclose(list(pool.map(level, colors)), colors, atol=1e-5)
