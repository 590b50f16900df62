"""Weights files: NumPy archives of plain arrays, with a JSON text that says what they were trained for."""

import errno
import io
import json
import math
import zipfile
from dataclasses import asdict, dataclass, replace
from numbers import Integral
from typing import Any, BinaryIO, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gourdian.errors import GourdianError, shown
from gourdian.formats.files import StrPath, checked_path, write_atomically
from gourdian.formats.outputs import OutputKind
from gourdian.model.variant import Variant
from gourdian_ext.learn import LAYER_SIZES, Weights, layout

FORMAT = 2
LABEL_JOINER = "+"
ANY_DECK = "any-deck"  # in place of a rules hash, for weights that were trained on many
MAX_BYTES = 32_000_000  # unpacked

Floats = NDArray[np.float32]
Layers = tuple[int, int]  # the units in the network's first and second layers

DEFAULT_LAYERS = (128, 32)
_STEP = 2.0**-12
_LONGEST_WORD = 200  # characters, in a name that a message may repeat
_LAYERS_OF_FORMAT_1 = (128, 32)
_STARTING_SPREADS = {"inner": 0.1, "inner_bias": 0.0, "heads": 0.02, "rows": 0.02}


class DamagedWeightsError(GourdianError):
    """The file's bytes are not those of any weights file."""


@dataclass(frozen=True)
class About:
    game: str
    variant: str  # a Variant.label, or several with LABEL_JOINER between them
    seats: int
    rules_hash: str
    rules: dict[str, Any]  # the rules file that gives that hash
    features: str  # one of Variant.feature_sets
    layers: Layers
    games: int  # of self-play in the run that made the file
    seconds: float
    seed: int
    started_from: str  # "nothing", or the variant and rules hash of other weights
    plan: dict[str, float] | None = None  # in a checkpoint: the "seconds" or "games" of the whole run

    @property
    def labels(self) -> list[str]:
        return self.variant.split(LABEL_JOINER)

    @property
    def name(self) -> str:
        """What another file's `started_from` calls these weights."""
        return f"{self.variant} {self.rules_hash}"

    @property
    def origin(self) -> str:
        """The rules hash of the weights that its run started from, or "nothing"."""
        return self.started_from.rpartition(" ")[2]

    def shapes(self, variant: Variant) -> dict[str, tuple[int, ...]]:
        """The shapes of the network's arrays, by name, in the engine's order."""
        return layout(variant.features(self.features).size, *self.layers)


@dataclass(frozen=True)
class WeightsFile:
    about: About
    numbers: Floats  # in the engine's order

    @classmethod
    def read(cls, path: StrPath, variant: Variant, data: bytes | None = None) -> Self:
        """Weights that `variant` can use, though they may have been trained for other crows or rules. If the
        file's `data` is given, `path` only names it in messages."""
        try:
            with zipfile.ZipFile(checked_path(path) if data is None else io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise GourdianError(
                        f"{path}: it unpacks to over {MAX_BYTES:,} bytes, more than any weights"
                    )
                about = _read_about(path, str(_read_array(archive, "about")))
                _check_usable(path, about, variant)
                arrays = {name: _read_array(archive, name) for name in about.shapes(variant)}
        except GourdianError:
            raise
        except OSError as cause:
            if cause.errno in (None, errno.EINVAL):  # from a decompressor, or a seek to a damaged offset
                raise DamagedWeightsError(f"{path}: cannot read it: it is damaged") from None
            raise GourdianError(f"{path}: cannot read it: {cause.strerror}") from None
        except Exception:  # zipfile, its decompressors and NumPy's header parser each have their own kinds
            raise DamagedWeightsError(f"{path}: this is not a weights file, or it is damaged") from None
        for name, shape in about.shapes(variant).items():
            array = arrays[name]
            if array.shape != shape or array.dtype.kind != "f" or not (np.abs(array) < 1e4).all():
                raise DamagedWeightsError(f"{path}: the array {name!r} must be {shape} finite numbers")
        return cls(about, _joined(arrays))

    @classmethod
    def at_random(cls, about: About, variant: Variant) -> Self:
        rng = np.random.default_rng(about.seed)
        arrays = {
            name: rng.normal(0, _STARTING_SPREADS[name], shape)
            for name, shape in about.shapes(variant).items()
        }
        arrays["inner"] *= math.sqrt(DEFAULT_LAYERS[0] / about.layers[0])  # like sums at any width
        arrays["heads"][:] = arrays["heads"][0]  # the phases of a turn start out agreeing
        return cls(about, _joined(arrays))

    @property
    def checksum(self) -> int:
        return crc32(self.numbers.tobytes())

    def load(self, variant: Variant) -> Weights:
        """A copy of the numbers, for the engine."""
        weights = Weights(variant.features(self.about.features).size, *self.about.layers)
        weights.assign(self.numbers.tobytes())
        return weights

    def arrays(self, variant: Variant) -> dict[str, Floats]:
        """Views of `numbers`."""
        arrays, numbers = {}, self.numbers
        for name, shape in self.about.shapes(variant).items():
            arrays[name], numbers = numbers[: math.prod(shape)].reshape(shape), numbers[math.prod(shape) :]
        return arrays

    def finished(self) -> Self:
        """A checkpoint as plain weights."""
        return replace(self, about=replace(self.about, plan=None))

    def write(self, path: StrPath, variant: Variant) -> None:
        write_atomically(path, self.packed(variant))

    def packed(self, variant: Variant) -> bytes:
        """Finished weights are rounded, which plays the same and packs smaller. A checkpoint is whole."""
        arrays: dict[str, Any] = {"about": np.array(json.dumps({"format": FORMAT, **asdict(self.about)}))}
        for name, array in self.arrays(variant).items():
            arrays[name] = _rounded(array) if self.about.plan is None else array
        archive = io.BytesIO()
        save = np.savez_compressed if self.about.plan is None else np.savez  # checkpoints are written often
        save(archive, **arrays)
        return archive.getvalue()


def _holds_weights(stream: BinaryIO) -> bool:
    try:
        with zipfile.ZipFile(stream) as archive:
            is_small = archive.getinfo("about.npy").file_size < MAX_BYTES
            return is_small and "rules_hash" in json.loads(str(_read_array(archive, "about")))
    except Exception:  # as in `WeightsFile.read`
        return False


WEIGHTS = OutputKind("a weights file", _holds_weights)


def checked_layers(layers: object) -> Layers:
    wide, narrow = LAYER_SIZES
    match layers:
        case [Integral() as first, Integral() as second] if first in wide and second in narrow:
            return int(first), int(second)
    raise GourdianError(
        f"layers must be two multiples of {wide.step}, the first up to {wide[-1]:,} and the second up to "
        f"{narrow[-1]:,}, not {shown(layers)}"
    )


def _check_usable(path: StrPath, about: About, variant: Variant) -> None:
    if (about.game, about.seats > 1) != (variant.game, variant.seats > 1):
        raise GourdianError(
            f"{path}: these weights are for {about.game} with {about.variant}, "
            f"and cannot judge {variant.game} with {variant.label}"
        )
    if about.features not in variant.feature_sets:
        raise GourdianError(
            f"{path}: these weights need the features {shown(about.features)}, and this release has only "
            f"{', '.join(variant.feature_sets)}; upgrade Gourdian"
        )
    try:
        checked_layers(about.layers)
    except GourdianError as fault:
        raise GourdianError(f"{path}: its {fault}") from None


def _rounded(array: Floats) -> NDArray[np.float16]:
    return (np.round(array / _STEP) * _STEP + 0.0).astype(np.float16)  # adding 0 turns -0 into 0


def _joined(arrays: dict[str, NDArray[Any]]) -> Floats:
    return np.concatenate([array.ravel() for array in arrays.values()]).astype(np.float32)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if archive.getinfo(f"{name}.npy").compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)  # zipfile does not hold the other methods to a member's stated size
    with archive.open(f"{name}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def _read_about(path: StrPath, text: str) -> About:
    fields = dict(json.loads(text))
    version = fields.pop("format")
    if version > FORMAT:
        raise GourdianError(f"{path}: this release reads weights up to format {FORMAT}; upgrade Gourdian")
    if version == 1:  # it numbered each game's features, and had one size of network
        fields |= {"features": f"{fields['game']}-{fields['features']:d}", "layers": _LAYERS_OF_FORMAT_1}
    fields["layers"] = tuple(fields["layers"])
    about = About(**fields)
    plan = {} if about.plan is None else about.plan
    counts = [about.seats, *about.layers, about.games, about.seed, plan.get("games", 0)]
    words = [about.game, about.variant, about.rules_hash, about.features, about.started_from]
    if not (
        all(type(count) is int for count in counts)
        and all(0 <= amount < 2**64 for amount in [*counts, about.seconds, *plan.values()])
        and all(word.isprintable() and len(word) <= _LONGEST_WORD for word in words)
    ):
        raise ValueError(about)
    return about
