"""Where the containers of Bioconductor and Seurat keep their matrices, which are all features × samples."""

from typing import NamedTuple

from .r_objects import RValue


class Assay(NamedTuple):
    """A matrix, with the names of its rows and columns where it does not carry them itself."""

    matrix: RValue
    features: list[str] | None = None
    samples: list[str] | None = None


class Experiment(NamedTuple):
    """`assays` are by name, the main one first. `about` is a list of columns with a row for each of `samples`."""

    assays: dict[str, Assay]
    about: RValue | None
    samples: list[str] | None


def find_experiment(value: RValue) -> Experiment | None:
    """Containers are told by their parts, because packages derive many classes from each."""
    if not value.classes:
        return None
    if (assays := value.find("assays", "data", "listData")) and value.find("colData"):
        return _summarized_experiment(value, assays)
    if value.find("active.assay") and (about := value.find("meta.data")):
        return Experiment(_seurat_assays(value), about, about.names("row.names"))
    for matrix, samples in (
        (("assayData", "exprs"), ("phenoData", "data")),  # ExpressionSet
        (("counts",), ("samples",)),  # edgeR's DGEList
        (("E",), ("targets",)),  # limma's EList
    ):
        if (found := value.find(*matrix)) and (about := value.find(*samples)):
            return Experiment({matrix[-1]: Assay(found)}, about, None)
    return None


def _summarized_experiment(value: RValue, assays: RValue) -> Experiment:
    places = ("NAMES",), ("rowRanges", "partitioning", "NAMES"), ("rowRanges", "ranges", "NAMES")
    features = next(filter(None, (_texts(value, *path) for path in places)), None)
    samples = _texts(value, "colData", "rownames")
    names = assays.names() or [""] * len(assays.members())
    return Experiment(
        {
            name or f"assay {at}": Assay(matrix, features, samples)
            for at, (name, matrix) in enumerate(zip(names, assays.members(), strict=True), 1)
        },
        value.find("colData", "listData"),
        samples,
    )


def _seurat_assays(value: RValue) -> dict[str, Assay]:
    """The active assay first. From version 5 on, maps beside the layers tell which names each has."""
    active, found = _texts(value, "active.assay") or [], {}
    for name, assay in sorted(
        value.attributes["assays"].named().items(), key=lambda pair: pair[0] not in active
    ):
        if layers := assay.find("layers"):
            for layer, matrix in layers.named().items():
                features, cells = (_mapped(assay.attributes[side], layer) for side in ("features", "cells"))
                found[f"{name}${layer}"] = Assay(matrix, features, cells)
        else:
            for layer in ("counts", "data", "scale.data"):
                if slot := assay.find(layer):
                    found[f"{name}${layer}"] = Assay(slot)
    return found


def _mapped(membership: RValue, layer: str) -> list[str]:
    names, layers = (side.texts() or [] for side in membership.attributes["dimnames"].members())
    return [
        name for name, is_in in zip(names, membership.numbers()[:, layers.index(layer)], strict=True) if is_in
    ]


def _texts(value: RValue, *path: str) -> list[str] | None:
    part = value.find(*path)
    return part.texts() if part else None
