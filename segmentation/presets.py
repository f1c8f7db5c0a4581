"""The runs that repeat Table 1 of each paper."""

from segmentation.evaluation import Plan

_TEXTTILING = "texttiling:cutoff=hearst"
_MATRICES = ("aps", "aps-sts", "mincut", "mincut-sts")

PRESETS = {
    "marathe": Plan(
        methods=(_TEXTTILING, "c99", "lin", "saif"),
        pairs=[
            *((chains, other) for chains in ("lin", "saif") for other in ("c99", _TEXTTILING)),
            ("lin", "random"),
            ("saif", "random"),
            ("saif", "lin"),
        ],
    ),
    "kazantseva": Plan(
        methods=[name for matrix in _MATRICES for name in (matrix, f"{matrix}-coref")],
        tuning="development",
        hold_out=2,
        folds=5,
        pairs=[
            *((f"{matrix}-coref", matrix) for matrix in _MATRICES),
            ("aps-sts", "aps"),
            ("mincut-sts", "mincut"),
        ],
    ),
}
