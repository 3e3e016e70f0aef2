"""The commands. Each hands its arguments to the command line's own parser and function."""

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, Unpack

from numpy.typing import ArrayLike

from pellucid import _core
from pellucid._fakes import Fake
from pellucid._reports import Comparison, Fit, Profile, Report
from pellucid._scenes import LOG, File, Inputs, Options, Scene, caller, with_files

Model = str | Fake
Material = Mapping[str, Any]
Image = File | ArrayLike

PROGRAM = Path(__file__).parent / "bin" / "pellucid"

_Kind = TypeVar("_Kind", bound=Report)


class CheckError(Exception):
    """An error is above `max_error`. All output has been written."""

    report: Report


class _Call(Inputs):
    def __init__(self, command: str, **options: Unpack[Options]) -> None:
        super().__init__()
        self._command = command
        self._caller = caller(options.get("threads"), options.get("progress"))
        self.options: list[str] = []
        self._failure = ""
        self.add(set=self.overrides(options), time=options.get("time"))

    def add(self, **options: object) -> None:
        """True is a flag, a list repeats its option, and None and False leave it out."""
        for name, given in options.items():
            option = "--" + name.rstrip("_").replace("_", "-")
            for value in given if isinstance(given, list) else [given]:
                if value is True:
                    self.options.append(option)
                elif value is not None and value is not False:
                    self.options += [f"{option}={word}"] if (word := _word(value)) else [option, ""]

    def add_materials(self, materials: Mapping[str, Material], scene: str) -> None:
        """Adds them to a scene's file, whose own they must not replace."""
        own = json.loads(_core.read_scene(os.fsencode(scene), self._caller)).get("materials", {})
        for name, material in materials.items():
            if name in own:
                raise _core.InputError(f'materials: the scene has a "{name}"; choose a new name')
            pointer = "/materials/" + name.replace("~", "~0").replace("/", "~1")
            self.add(set=self.assignment(pointer, material))

    def run(self, kind: type[_Kind], *files: str) -> _Kind:
        arguments = [
            os.fsencode(word) for word in [*self.options, *(["--", *files] if files else [])]
        ]
        with self:
            fields, text, failure = _core.run_command(self._command, arguments, self._caller)
        report = kind(json.loads(fields))
        report.text = text.rstrip()
        self._failure = failure
        return report

    def checked(self, report: _Kind) -> _Kind:
        if self._failure:
            error = CheckError(self._failure)
            error.report = report
            raise error
        return report


def _word(value: object) -> str:
    if isinstance(value, Fake):
        return value.name
    return str(os.fspath(value) if isinstance(value, os.PathLike) else value)


def _listed(value: Model | Sequence[Model]) -> list[Model]:
    return [value] if isinstance(value, str | Fake) else list(value)


@contextlib.contextmanager
def _place_for(output: File | None, name: str) -> Iterator[Path]:
    if output is not None:
        yield Path(output)
    else:
        with tempfile.TemporaryDirectory(prefix="pellucid-") as folder:
            yield Path(folder) / name


def _drop_path(report: Report, output: File | None) -> None:
    """The text's last line says where the files are, and without an output there are none."""
    if output is None:
        report.text = report.text.rpartition("\n")[0].rstrip()


def compare(
    scene: Scene,
    material: str | None = None,
    models: Model | Sequence[Model] = (),
    output: File | None = None,
    *,
    materials: Mapping[str, Material] | None = None,
    images: Mapping[str, Image] | None = None,
    reference: Model | None = None,
    noise: float | None = None,
    max_error: float | None = None,
    sweep: tuple[str, Sequence[float]] | None = None,
    cache: bool = True,
    **options: Unpack[Options],
) -> Comparison:
    """Scores stand-ins for one of a scene's materials against it.

    `models` are types, fakes or other materials of the scene, or "all". `materials` and `images`
    are whole materials and finished frames to score too, by name. `output` is a folder for the
    report. `sweep` is a JSON pointer, "light" or "distance", with its values.
    """
    call = _Call("compare", **options)
    if isinstance(models, Mapping):
        raise TypeError("models are names or fakes; give whole materials as materials={...}")
    file = call.file_of(scene)
    if materials:
        call.add_materials(materials, file)
    call.add(
        material=material,
        with_=[*_listed(models), *(materials or {})],
        image=[f"{name}={call.image_file(image, name)}" for name, image in (images or {}).items()],
        reference=reference,
        noise=noise,
        max_error=max_error,
        sweep=sweep and f"{sweep[0]}={','.join(map(str, sweep[1]))}",
        no_cache=not cache,
    )
    with _place_for(output, "report") as folder:
        call.add(output=folder)
        report = call.run(Comparison, file)
        report._read(folder, is_sweep=sweep is not None)
    _drop_path(report, output)
    return call.checked(report)


def fit(
    scene: Scene,
    material: str | None,
    model: Model,
    output: File | None = None,
    *,
    keys: Mapping[str, Any] | None = None,
    only: str | Sequence[str] = (),
    reference: Model | None = None,
    also: Sequence[Scene] = (),
    also_set: Sequence[tuple[str, Any]] = (),
    test: Scene | None = None,
    pictures: int | None = None,
    paths: float | None = None,
    alone: bool = False,
    cache: bool = True,
    **options: Unpack[Options],
) -> Fit:
    """Tunes a model to stand in for one of a scene's materials.

    `keys` set the model's options, or where its values start. `output` is a .json file for the
    material, beside which any arrays that it needs are saved as images.
    """
    call = _Call("fit", **options)
    file = call.file_of(scene)
    call.add(
        material=material,
        model=model,
        key=[call.assignment(key, value) for key, value in (keys or {}).items()],
        only=_listed(only),
        reference=reference,
        also=[call.file_of(other) for other in also],
        also_set=[call.assignment(pointer, value) for pointer, value in also_set],
        test=None if test is None else call.file_of(test),
        pictures=pictures,
        paths=paths,
        alone=alone,
        no_cache=not cache,
    )
    with _place_for(output, "material.json") as written:
        call.add(output=written)
        report = call.run(Fit, file)
    if output is not None:
        _save_arrays(report.material, call, Path(output))
    report["material"] = with_files(
        report.material,
        lambda name: call.images.get(Path(name).name, str(Path(file).absolute().parent / name)),
    )
    _drop_path(report, output)
    return report


def _save_arrays(material: dict[str, Any], inputs: Inputs, output: Path) -> None:
    """A material's file cannot name memory, so its arrays become images beside it."""

    def saved(file: str) -> str:
        name = Path(file).name
        if name not in inputs.images:
            return file
        image = output.absolute().with_name(f"{output.stem}.{name[-13:-5]}{Path(name).suffix}")
        _core.save_held_image(inputs.arrays[name], os.fsencode(image))
        return str(image)

    if (changed := with_files(material, saved)) != material:
        output.write_text(json.dumps(changed, indent=2) + "\n")


def profile(
    medium: File | Material | Sequence[Material],
    output: File | None = None,
    *,
    ior: float | None = None,
    roughness: float | None = None,
    thickness: float | None = None,
    walks: int | None = None,
    seed: int | None = None,
    gaussians: int | None = None,
    edges: Sequence[float] = (),
    threads: int | None = None,
) -> Profile:
    """Measures how far light spreads in a medium: a preset, a medium, a material or their file."""
    call = _Call("profile", threads=threads)
    call.add(ior=ior, roughness=roughness, thickness=thickness, walks=walks, seed=seed)
    call.add(gaussians=gaussians, edges=list(edges))
    given = _word(medium) if isinstance(medium, str | os.PathLike) else call.json_of(medium)
    with _place_for(output, "profile") as folder:
        call.add(output=folder)
        report = call.run(Profile, given)
        report._illustrate(folder / "profile.svg", "image/svg+xml")
    _drop_path(report, output)
    return report


def diff(
    reference: Image,
    test: Image,
    output: File | None = None,
    *,
    max_error: float | None = None,
    ppd: float | None = None,
    threads: int | None = None,
) -> Report:
    """Scores one picture, array or image file against another. `output` is a map of the errors."""
    call = _Call("diff", threads=threads)
    call.add(output=output, max_error=max_error, ppd=ppd)
    files = call.image_file(reference, "reference"), call.image_file(test, "test")
    return call.checked(call.run(Report, *files))


def export(
    source: Scene,
    to: str,
    output: File,
    *,
    material: str | None = None,
    units: str | None = None,
    bake: Scene | None = None,
    size: int | None = None,
) -> Report:
    """Writes a material, or one of a scene's, as glsl, hlsl, hdrp, openpbr or cycles."""
    call = _Call("export")
    call.add(to=to, output=output, material=material, units=units, size=size)
    call.add(bake=None if bake is None else call.file_of(bake))
    return call.run(Report, call.file_of(source, "material"))


def render_to_file(
    scene: Scene,
    output: File,
    *,
    candidate: str | None = None,
    frames: str | bool = False,
    part: tuple[int, int] | None = None,
    resume: bool = False,
    checkpoint: float | None = None,
    picture_only: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Renders straight to an EXR or a PNG, with checkpoints, one of which Ctrl-C writes.

    `frames` is True or "FIRST-LAST[:STEP]". `part` is an index from 0, and the count of parts.
    """
    call = _Call("render", **options)
    call.add(frames=frames, output=output, candidate=candidate, part=part and "{}/{}".format(*part))
    call.add(resume=resume, checkpoint=checkpoint, picture_only=picture_only)
    return call.run(Report, call.file_of(scene))


def merge(parts: Iterable[File], output: File, *, picture_only: bool = False) -> Report:
    """Combines the parts that `render_to_file` wrote."""
    call = _Call("merge")
    call.add(output=output, picture_only=picture_only)
    return call.run(Report, *map(_word, parts))


def submit(
    scene: File, output: File, *, set: Mapping[str, Any] | None = None, **options: object
) -> Report:
    """Sends a scene's file to Slurm. `options` are the command's, such as parts=16, mem="8G".

    The nodes run the command, so they know no arrays and no fakes in Python, and need plugin=FILE.
    """
    call = _Call("submit", set=set or {})
    call.add(output=output, json=True, **options)
    # The program itself checks the scene, so that what the nodes would refuse is refused here.
    outcome = subprocess.run(
        [PROGRAM, "submit", *call.options, "--", scene], capture_output=True, text=True, check=False
    )
    if outcome.returncode != 0:
        raise (_core.InputError if outcome.returncode == 2 else RuntimeError)(
            outcome.stderr.strip()
        )
    for line in outcome.stderr.splitlines():
        LOG.warning(line)
    report = Report(json.loads(outcome.stdout))
    report.text = outcome.stdout.strip()
    return report


def check(file: Scene) -> Report:
    """Loads a scene, a mesh or an image, and says what it holds."""
    call = _Call("check")
    return call.run(Report, call.file_of(file))


def types() -> Report:
    """The materials, media, shapes, lights, cameras and textures, with their parameters."""
    return _Call("list").run(Report)
