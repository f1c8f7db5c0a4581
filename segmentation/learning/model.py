"""What `trained` has learned, as plain data."""

import json
import math
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from lexstudy.errors import Refusal
from segmentation.learning.features import GROUPS, features, near_change_points
from segmentation.text import Floats, Text

SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, eq=False)
class Model:
    groups: list[str]  # of features
    length: float  # of a segment on average, as a multiple of the usual length for the text
    spread: float  # the standard deviation of the logarithms of those lengths
    pull: float  # how strongly change points draw boundaries towards them
    share: float  # how many boundaries to place, for each that the model expects
    checksums: list[int]  # of the training texts
    weights: dict[str, float]  # by the name of the feature

    def evidence(self, text: Text, groups: Collection[str]) -> Floats:
        """For each gap, how much its features in these groups raise the log odds of a boundary."""
        weight, gaps = self.weights.get, features(text, groups)
        scores = [sum(weight(name, 0) * value for name, value in gap.items()) for gap in gaps]
        return scores + self.pull * near_change_points(text, groups)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=0) + "\n", encoding="utf-8")


def load(path: Path) -> Model:
    try:
        model = Model(**json.loads(path.read_bytes()))
        if (
            set(model.groups) <= set(GROUPS)
            and all(0.01 <= number <= 1000 for number in (model.length, model.spread, model.share))
            and all(isinstance(checksum, int) for checksum in model.checksums)
            and math.isfinite(sum(model.weights.values(), model.pull))
        ):
            return model
    except (ValueError, TypeError, AttributeError):
        pass
    except OSError as error:
        raise Refusal(f"Cannot read the weights in {path}: {error.strerror}.") from None
    raise Refusal(f"{path} is not a file of weights from fit_segmenter.")


@cache
def shipped() -> Model:
    return load(SHIPPED)
