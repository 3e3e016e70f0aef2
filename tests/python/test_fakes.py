import json
import shutil
import traceback
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pellucid
from pellucid import InputError, Parameter
from pellucid._commands import PROGRAM

PLUGIN = PROGRAM.resolve().parent / "plugin" / "half_lambert.so"
UNIT = Parameter(0.5, 0, 1)
COLOUR = Parameter([0.1, 0.1, 0.1], 0, 1)


@pellucid.fake
def own_lambert(normal, to_light, albedo, irradiance, shadow):
    return albedo * irradiance * shadow * np.maximum(pellucid.dot(normal, to_light), 0) / np.pi


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


@pellucid.fake
def own_wrap(cosine, albedo, irradiance, shadow, wrap=UNIT, band=0.3, tint=COLOUR):
    """Green's wrap."""
    wrapped = (cosine + wrap) / (1 + wrap)
    in_band = smoothstep(0, band, wrapped) * (1 - smoothstep(band, 2 * band, wrapped))
    return albedo * irradiance * shadow * (np.maximum(wrapped, 0) + tint * in_band) / np.pi


def picture_with(scene, kind, threads=None, **keys):
    material = {"type": kind, "medium": "skin1", "roughness": 0.4, **keys}
    return pellucid.render(scene, set={"/materials/skin": material}, threads=threads).rgb


@pytest.mark.parametrize("coat", ["reference", "kelemen"])
def test_a_copy_of_lambert_gives_its_picture(scene, coat):
    own = picture_with(scene, own_lambert, coat=coat, shadow_bias=0)
    assert_allclose(own, picture_with(scene, "lambert", coat=coat), rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("tint", [[0.3, 0.1, 0], np.linspace(0, 1, 48).reshape(4, 4, 3)])
def test_a_copy_of_wrap_gives_its_picture_on_any_threads(scene, tint):
    scene["film"] = {"width": 60, "height": 48}
    keys = {"wrap": 0.4, "band": 0.2, "tint": tint, "shadow_bias": 5}
    built_in = picture_with(scene, "wrap", gain=1, profile="deon_skin", **keys)
    own = picture_with(scene, own_wrap, threads=3, **keys)
    assert_allclose(own, built_in, rtol=1e-4, atol=1e-7)
    assert (own == picture_with(scene, own_wrap, threads=1, **keys)).all()


def test_the_inputs_describe_a_ball_in_batches():
    batches = []

    @pellucid.fake
    def spy(
        position, normal, smooth_normal, uv, curvature, thickness, albedo, to_viewer, to_light,
        irradiance, cosine, shadow, light_depth,
    ):  # fmt: skip
        batches.append({key: value for key, value in locals().items() if key != "batches"})
        return 0 * irradiance

    pellucid.render(
        {
            "units": "cm",
            "camera": {
                "type": "orthographic",
                "position": [5, 0, 9],
                "look_at": [5, 0, 0],
                "height": 4,
            },
            "film": {"width": 32, "height": 32},
            "render": {"spp": 16},
            "lights": [
                {"type": "distant", "direction": [-1, 0, 0], "irradiance": [1, 2, 3], "angle": 0}
            ],
            "materials": {"ball": {"type": spy, "albedo": [0.1, 0.2, 0.3], "ior": 1}},
            "shapes": [
                {
                    "type": "sphere",
                    "radius": 2,
                    "material": "ball",
                    "transform": [{"translate": [5, 0, 0]}],
                }
            ],
        }
    )
    seen = {key: np.concatenate([batch[key] for batch in batches]) for key in batches[0]}
    assert len(seen["uv"]) / len(batches) > 4000
    outward = (seen["position"] - [5, 0, 0]) / 2
    assert_allclose(seen["normal"], outward, atol=0.01)
    assert_allclose(seen["smooth_normal"], outward, atol=0.01)
    assert_allclose(seen["uv"][:, 1], np.arccos(-outward[:, 1]) / np.pi, atol=0.01)
    assert_allclose(seen["curvature"], 1 / 20, rtol=0.01)
    # The median chord leaves at 45 degrees, and so ends one radius deep.
    assert np.median(seen["thickness"]) == pytest.approx(20, rel=0.1)
    for key, value in (
        ("to_viewer", [0, 0, 1]),
        ("to_light", [1, 0, 0]),
        ("irradiance", [1, 2, 3]),
    ):
        assert_allclose(seen[key] - value, 0, atol=1e-5)
    assert_allclose(seen["albedo"] - [0.1, 0.2, 0.3], 0, atol=1e-6)
    assert_allclose(seen["cosine"][:, 0], outward[:, 0], atol=0.01)
    assert seen["shadow"].mean() > 0.999  # The body does not shadow itself.
    behind = outward[:, 0] < -0.2
    assert_allclose(seen["light_depth"][behind, 0], -40 * outward[behind, 0], atol=0.3)


@pytest.mark.parametrize("threads", [1, 3])
def test_an_exception_comes_back_as_itself(scene, threads):
    mine = LookupError("mine")

    @pellucid.fake
    def faulty(irradiance):
        raise mine

    scene["film"] = {"width": 64, "height": 64}
    scene["materials"]["skin"] = {"type": "lambert", "medium": "skin1"}
    for work in (
        lambda: picture_with(scene, faulty, threads),
        lambda: pellucid.compare(scene, "skin", faulty, threads=threads),
        lambda: pellucid.fit(scene, "skin", faulty, threads=threads),
    ):
        with pytest.raises(LookupError) as caught:
            work()
        assert caught.value is mine
        assert traceback.extract_tb(caught.tb)[-1].name == "faulty"


def test_a_result_of_the_wrong_shape_is_refused(scene):
    for function in (lambda irradiance: irradiance[:, :2], lambda irradiance: None):
        with pytest.raises(InputError, match=r"odd: expected a result of the shape \(\d+, 3\)"):
            picture_with(scene, pellucid.fake(function, name="odd"))


def test_what_is_not_finite_is_counted(scene, caplog):
    broken = pellucid.fake(lambda irradiance: irradiance * np.nan, name="broken")
    assert np.isfinite(picture_with(scene, broken)).all()
    assert "paths were lost" in caplog.text


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("wrap", lambda irradiance: 0, "is taken"),
        ("all", lambda irradiance: 0, "is taken"),
        (None, lambda irradiance: 0, "cannot name"),
        ("bad", lambda irradiance, normals: 0, 'did you mean "normal"'),
        ("bad", lambda normal: 0, 'must take "irradiance"'),
        ("bad", lambda irradiance, *more: 0, "by name"),
        ("bad", lambda irradiance, roughness=1: 0, "every fake has"),
        ("bad", lambda irradiance, k=(1, 2): 0, "1 or 3 numbers"),
        ("bad", lambda irradiance, k="one": 0, "1 or 3 numbers"),
        ("bad", lambda irradiance, k=Parameter(2, 0, 1): 0, "between 0 and 1"),  # noqa: B008
    ],
)
def test_a_bad_fake_is_refused(name, function, message):
    with pytest.raises(InputError, match=message):
        pellucid.fake(function, name=name)


def test_its_keys_are_checked_and_listed_as_a_built_in_ones(scene):
    with pytest.raises(InputError, match=r'/materials/skin/warp: .* did you mean "wrap"'):
        picture_with(scene, own_wrap, warp=1)
    with pytest.raises(InputError, match="/materials/skin/wrap: expected a number from 0 to 1"):
        picture_with(scene, own_wrap, wrap=2)
    (entry,) = (kind for kind in pellucid.types()["materials"] if kind["type"] == "own_wrap")
    assert (entry["kind"], entry["summary"]) == ("fake", "Green's wrap.")
    assert own_wrap(1, 1, np.pi, 1) == pytest.approx([1, 1, 1])


def test_a_fit_finds_its_parameters(scene):
    wanted = {"wrap": 0.25, "tint": [0.3, 0.15, 0.05]}
    scene["materials"]["skin"] = {
        "type": "wrap", "medium": "skin1", "profile": "deon_skin", "band": 0.3, "gain": 1,
        "shadow_bias": 1e6, **wanted,
    }  # fmt: skip
    fit = pellucid.fit(scene, "skin", own_wrap, only=list(wanted), spp=256, paths=4e4, alone=True)
    assert fit["error_after"] < fit["error_before"] / 4
    for key, value in wanted.items():
        assert fit.material[key] == pytest.approx(value, abs=0.04)


def test_a_fit_needs_no_bounds(scene):
    @pellucid.fake
    def dimmed(cosine, albedo, irradiance, shadow, gain=1.5):
        return gain * albedo * irradiance * shadow * np.maximum(cosine, 0) / np.pi

    scene["materials"]["skin"] = {"type": "lambert", "albedo": 0.5}
    fit = pellucid.fit(scene, "skin", dimmed, only="gain", spp=128, paths=2e4, alone=True)
    assert fit.material["gain"] == pytest.approx(1, abs=0.02)


def test_new_code_is_never_served_an_old_picture(scene):
    scene["materials"]["skin"] = {"type": "changing", "albedo": 0, "ior": 1}
    levels = []
    for gain in (1, 2):
        pellucid.fake(lambda irradiance: gain * irradiance, name="changing")  # noqa: B023
        picture = pellucid.render(scene)
        report = pellucid.compare(scene, "skin", materials={"grey": {"type": "diffuse"}})
        assert picture.report["kept_geometry"] == (gain == 2)
        assert not report["reference"]["cached"]
        levels.append([picture.rgb[8, 10], report.pictures["reference"].rgb[8, 10]])
    assert_allclose(levels[1], 2 * np.array(levels[0]), rtol=1e-5)


def test_a_render_is_not_resumed_with_other_code(scene):
    scene["materials"]["skin"] = {"type": "edited", "albedo": 0.5}
    pellucid.fake(lambda irradiance: 0.1 * irradiance, name="edited")
    pellucid.render_to_file(scene, "a.exr")
    assert pellucid.render_to_file(scene, "a.exr", spp=24, resume=True)["spp"] == 24
    pellucid.fake(lambda irradiance: 0.2 * irradiance, name="edited")
    with pytest.raises(InputError, match="/code/edited"):
        pellucid.render_to_file(scene, "a.exr", spp=32, resume=True)


def test_a_plugin_serves_the_command_and_python(scene, command):
    @pellucid.fake
    def own_half(cosine, albedo, irradiance, shadow):
        return albedo * irradiance * shadow * ((cosine + 1) / 2) ** 2 * 3 / (4 * np.pi)

    expected = picture_with(scene, own_half)
    assert pellucid.load_plugin(PLUGIN) == pellucid.load_plugin(PLUGIN) == ["half_lambert"]
    assert_allclose(picture_with(scene, "half_lambert"), expected, rtol=1e-4, atol=1e-7)

    scene["materials"]["skin"]["type"] = "half_lambert"
    assert command("render", "scene.json", "-o", "a.exr").returncode == 2
    shutil.copy(PLUGIN, "here.so")
    assert command("render", "scene.json", "-o", "a.exr", "--plugin", "here.so").returncode == 0
    assert_allclose(pellucid.read_picture("a.exr").rgb, expected, rtol=1e-4, atol=1e-7)
    compare = ["compare", "scene.json", "--material=skin", "--with=lambert", "-o", "out", "--json"]
    for _ in range(2):
        assert not json.loads(command("--plugin=here.so", *compare).stdout)["reference"]["cached"]


def test_submit_hands_a_plugin_on_and_refuses_a_python_fake(scene, command):
    command("list")
    change = {"/materials/skin/type": "half_lambert"}
    pellucid.submit("scene.json", "a.exr", set=change, plugin=PLUGIN, parts=2, dry_run=True)
    assert any(f"--plugin={PLUGIN}" in script.read_text() for script in Path().glob("*/*.s*"))
    with pytest.raises(InputError, match='no material type "own_wrap"'):
        pellucid.submit("scene.json", "b.exr", set={"/materials/skin/type": own_wrap}, dry_run=True)


def test_a_bad_plugin_is_refused(command):
    shutil.copy(PLUGIN, "twin.so")
    Path("text.so").write_text("Not a library.")
    for files, message in (
        (["absent.so"], "absent.so: cannot load the plugin"),
        (["text.so"], "text.so"),
        ([PROGRAM.resolve().parent / "libpellucid.so"], "adds no material"),
        ([PLUGIN, "twin.so"], 'twin.so: the name "half_lambert" is taken'),
    ):
        outcome = command("list", *(f"--plugin={file}" for file in files))
        assert (outcome.returncode, outcome.stdout) == (2, "")
        assert message in outcome.stderr
