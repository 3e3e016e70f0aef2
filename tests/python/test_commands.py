import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from numpy.testing import assert_allclose

import pellucid


def test_compare_gives_the_commands_report(scene, command):
    arguments = ["scene.json", "--material=skin", "--with=lambert,burley", "-o", "a", "--json"]
    printed = json.loads(command("compare", *arguments, "--no-cache").stdout)
    report = pellucid.compare(scene, "skin", ["lambert", "burley"], "b")
    assert report.errors == {entry["name"]: entry["error"] for entry in printed["candidates"]}
    assert report == json.loads(Path("b/report.json").read_text())
    assert report.pictures.keys() == {"reference", "lambert", "burley"}
    assert (report.pictures["reference"].rgb == pellucid.render(scene).rgb).all()


def test_compare_scores_materials_and_arrays_and_can_fail(scene):
    frame = pellucid.render(scene).rgb * 1.5
    with pytest.raises(pellucid.CheckError, match="bright: the error is") as caught:
        pellucid.compare(
            scene,
            "skin",
            materials={"<b>/grey": {"type": "diffuse"}},
            images={"bright": frame},
            max_error=0.01,
        )
    report = caught.value.report
    assert report.errors.keys() == {"<b>/grey", "bright"}
    page = report._repr_html_()
    assert "data:image/png;base64," in page
    assert "&lt;b&gt;/grey" in page
    assert {path.name for path in Path().iterdir()} == {"cache"}


def test_a_candidate_cannot_replace_a_material_of_the_scene(scene):
    with pytest.raises(pellucid.InputError, match='has a "floor"'):
        pellucid.compare(scene, "skin", materials={"floor": {"type": "diffuse"}})


def test_a_sweep_is_plotted(scene):
    report = pellucid.compare(scene, "skin", "lambert", "out", sweep=("light", np.array([0, 60])))
    assert "data:image/svg+xml" in report._repr_html_()
    assert Path("out/sweep.csv").exists()


def test_the_cache_knows_arrays_by_their_content(scene):
    color = np.full((2, 2), 0.3)
    scene["materials"]["floor"]["color"] = color
    cached = []
    for level in (0.3, 0.3, 0.6):
        color[0, 0] = level
        cached.append(pellucid.compare(scene, "skin", "lambert")["reference"]["cached"])
    assert cached == [False, True, False]


def test_fit_gives_the_commands_material(scene, command):
    arguments = ["--material=skin", "--model=lambert", "--pictures=4", "--paths=4000"]
    printed = json.loads(command("fit", "scene.json", *arguments, "-o", "a.json", "--json").stdout)
    fit = pellucid.fit(scene, "skin", "lambert", "b.json", pictures=4, paths=4000)
    assert fit.material == printed["material"] == json.loads(Path("b.json").read_text())
    assert fit["error_after"] == printed["error_after"]


@pytest.mark.parametrize("bump", [np.eye(4), np.eye(4, dtype=np.uint8) * 77])
def test_a_fitted_material_keeps_its_arrays(scene, bump):
    scene["materials"]["skin"]["roughness"] = bump
    other = scene | {"film": {"width": 12, "height": 12}}
    fit = pellucid.fit(scene, "skin", "lambert", "a.json", also=[other], pictures=2, paths=1000)
    assert len(fit["scenes"]) == 2
    from_memory, from_file = (
        pellucid.render(scene, set={"/materials/skin": material}).rgb
        for material in (fit.material, json.loads(Path("a.json").read_text()))
    )
    assert (from_memory == from_file).all()


def test_an_options_fault_has_the_commands_text(scene, command):
    arguments = ["scene.json", "--material=skin", "--model=wrap", "-o", "a.json", "--pictures=1"]
    with pytest.raises(pellucid.InputError) as caught:
        pellucid.fit(scene, "skin", "wrap", pictures=1)
    assert str(caught.value) == command("fit", *arguments).stderr.splitlines()[0]


def test_a_measured_profile_is_a_material_of_the_same_albedo(scene):
    medium = {"sigma_s": 0.9, "sigma_a": 0.1}
    profile = pellucid.profile(medium, ior=1, walks=100_000)
    assert "data:image/svg+xml" in profile._repr_html_()
    albedo = pellucid.render(scene, set={"/materials/skin": profile.material}).albedo[8, 10]
    # Chandrasekhar's 1 - H(1) sqrt(1 - 0.9), less the 0.3% that lies beyond the last annulus.
    assert_allclose(albedo, 0.997 * (1 - 1.8501 * np.sqrt(0.1)), rtol=0.01)


def test_diff_takes_arrays_pictures_and_files(scene):
    picture = pellucid.render(scene)
    picture.save("-a.exr")
    report = pellucid.diff("-a.exr", picture.rgb + 0.25, "map.png")
    assert report["rmse"] == pytest.approx(0.25)
    assert report["flip"] > 0 == pellucid.diff(picture, Path("-a.exr"))["flip"]
    with pytest.raises(pellucid.InputError, match="same size"):
        pellucid.diff(picture, picture.rgb[1:])


def test_parts_merge_to_the_whole(scene):
    for index in range(2):
        pellucid.render_to_file(scene, f"{index}.exr", part=(index, 2))
    pellucid.merge(["0.exr", "1.exr"], "all.exr")
    assert_allclose(pellucid.read_picture("all.exr").rgb, pellucid.render(scene).rgb, rtol=1e-5)


def test_check_and_export_take_dicts(scene):
    assert pellucid.check(scene)["shapes"] == 2
    pellucid.export({"type": "burley", "d": 1, "albedo": 0.5}, "openpbr", "out")
    assert Path("out/openpbr.json").exists()


def test_the_package_is_a_command_too():
    outcome = subprocess.run(
        [sys.executable, "-m", "pellucid", "--version"], capture_output=True, text=True, check=True
    )
    assert outcome.stdout == f"pellucid {pellucid.__version__}\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["ren"], ["render"]),
        (["fit", "a.json", "--pl"], ["--plugin"]),
        (["fit", "--model", "bur"], ["burley"]),
        (["export", "--to", "h"], ["hlsl", "hdrp"]),
        (["profile", "skin"], ["skin1", "skin2"]),
        (["render", "-o", ""], []),
        (["render", ""], []),
    ],
)
def test_completion(command, words, expected):
    assert command("complete", "--", *words).stdout.split() == expected


def test_the_schema_passes_good_scenes_and_refuses_bad_ones(scene, command, checkout):
    schema = json.loads(command("list", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for file in [
        *pellucid.EXAMPLES.glob("*.json"),
        *checkout.glob("tools/benchmark/scenes/*.json"),
    ]:
        validator.validate(pellucid.read_scene(file))
    validator.validate({"gltf": {"file": "a.glb"}, "materials": {"Lashes": None}})
    scene["$schema"] = "scene.schema.json"
    scene["camera"]["fov"] = {"keyframes": [[1, 20], [9, 30]]}
    validator.validate(scene)
    validator.validate(json.loads(pellucid.render(scene, spp=1).header["pellucid.scene"]))

    for material in (
        {"type": "wrapp"},
        {"type": "wrap", "warp": 1},
        {"type": "wrap", "wrap": 2},
        {"type": "wrap", "medium": "cheese"},
        {"type": "wrap", "coat": "fur"},
        {"type": "diffuse", "color": [1, 1]},
        {"type": "diffuse", "color": {"type": "image"}},
    ):
        assert not validator.is_valid(scene | {"materials": {"skin": material}}), material
    assert not validator.is_valid(scene | {"film": {"width": 1.5}})
    assert not validator.is_valid({"units": "mm"})


def test_the_schema_knows_the_form_of_every_built_in_key(command):
    def vague(schema):
        if isinstance(schema, list):
            return [key for item in schema for key in vague(item)]
        if not isinstance(schema, dict):
            return []
        keys = schema.get("properties", {}).items()
        own = [key for key, it in keys if key != "type" and it.keys() <= {"description", "default"}]
        return own + vague(list(schema.values()))

    assert vague(json.loads(command("list", "--schema").stdout)) == []


@pytest.mark.parametrize("page", ["python.md", "plugins.md"])
def test_the_manuals_examples_run(checkout, page):
    text = (checkout / "docs" / page).read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert blocks
    exec("".join(blocks), {})
