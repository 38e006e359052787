"""Structure in names: numbered runs, shared words and replicates. No rule here knows a language."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...table import Array

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_REPLICATE = re.compile(
    r"(?:[\W_]+(?:[Rr]ep(?:licate)?|R|[Bb]io|[Rr]un)?[\W_]*|(?:[Rr]ep)?)\d{1,3}$|[\W_]+(?:I{1,3}|IV|VI{0,3}|[a-dA-D])$"
)
_FILE_ENDING = re.compile(r"(?:\.[A-Za-z][A-Za-z0-9]{0,9})+$")
_BREAK = re.compile(r"[\s_:.|/-]+|\(|\[")
# So many names of one form are a family whatever their numbers.
_MANY = 8
_MOST_FOR_AFFIXES = 2_000
_MOST_CANDIDATES = 50
# Sizes within one quantity spread by less than this share of the spread over all of them.
_LIKE_SIZE = 0.75


def counted_from_one(names: Sequence[str]) -> list[str]:
    """The reader numbers a repeated name from its second use on. This numbers the first too."""
    repeated = {name.removesuffix(" (2)") for name in names if name.endswith(" (2)")}
    return [f"{name} (1)" if name in repeated else name for name in names]


def numbered_runs(names: Sequence[str]) -> list[list[int]]:
    """The positions of each set of names that differ only in a number that counts up, or is all there is."""
    return [run for stem, run in _by_stem(names).items() if len(run) > 1 and _counts(stem, names, run)]


def numbered_sets(names: Sequence[str]) -> list[list[int]]:
    """`numbered_runs`, and also the large sets whose numbers are in no order, such as accessions."""
    return [
        run
        for stem, run in _by_stem(names).items()
        if len(run) >= _MANY or (len(run) > 1 and _counts(stem, names, run))
    ]


def last_number(name: str) -> float:
    """1 for a name with none, which is the first of its kind."""
    return float((_NUMBER.findall(name) or ["1"])[-1].replace(",", "."))


def _by_stem(names: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, name in enumerate(counted_from_one(names)):
        stem, count = _NUMBER.subn("0", name)
        if count:
            places[stem].append(place)
    return places


def _counts(stem: str, names: Sequence[str], run: list[int]) -> bool:
    if not re.search(r"[^\W\d_]", stem):
        return True
    steps = np.diff(sorted(last_number(names[place]) for place in run))
    return bool(np.all(steps == 1) or (len(run) >= _MANY and np.ptp(steps) <= 0.1 * steps[0] > 0))


def affix_families(names: Sequence[str]) -> dict[str, dict[str, int]]:
    """For each first or last words that three names share, such as `Area …`, the rest of each with its position."""
    families: dict[str, dict[str, int]] = defaultdict(dict)
    for place, name in enumerate(counted_from_one(names) if len(names) <= _MOST_FOR_AFFIXES else ()):
        for cut in list(_BREAK.finditer(name[:200]))[:20]:
            before, after = name[: cut.start()], name[cut.end() :]
            if before and after:
                families[f"{before} …"][after] = families[f"… {after}"][before] = place
    return {
        affix: members
        for affix, members in families.items()
        if len(members) > 2 and re.search(r"[^\W\d_]", affix)
    }


def parallel_families(names: Sequence[str], sizes: Array) -> dict[str, list[int]]:
    """Several quantities for the same samples, as `Area s1`, `Area s2`, `Height s1`… are; or nothing.

    `sizes` has the logarithm of each column's typical size, which tells the quantities from the samples.
    """
    families = affix_families(names)
    largest = sorted(families, key=lambda affix: -len(families[affix]))[:_MOST_CANDIDATES]
    best: dict[str, list[int]] = {}
    best_score = (0, False, 0)

    def spread(found: dict[str, list[int]]) -> float:
        return float(sizes[[column for columns in found.values() for column in columns]].std())

    for samples in (families[affix].keys() for affix in largest):
        found = {
            affix: sorted(members[sample] for sample in samples)
            for affix, members in families.items()
            if members.keys() >= samples
        }
        is_alike = bool(
            np.mean([sizes[columns].std() for columns in found.values()]) < _LIKE_SIZE * spread(found)
        )
        score = len(found) * len(samples), is_alike, len(samples)
        if len(found) > 1 and score > best_score:
            best, best_score = found, score
    # A sample that one family lacks stays in the others.
    taken = {column for columns in best.values() for column in columns}
    return {
        affix: sorted({*columns, *({*families[affix].values()} - taken)}) for affix, columns in best.items()
    }


def replicate_groups(names: Sequence[str]) -> list[str] | None:
    """`wt_1, wt_2, ko_1, ko_2` → `wt, wt, ko, ko`. None unless most names fall into a few such groups."""
    stems = [file_stem(re.sub(r" \((\d+)\)$", r" \1", name)) for name in counted_from_one(names)]
    if len(set(stems)) < len(set(names)):  # The folders tell them apart, or the endings do.
        stems = [_FILE_ENDING.sub("", name).rpartition("/")[0] or name for name in names]
    ending = _shared_start([stem[::-1] for stem in stems])[::-1].lstrip("0123456789")
    if _BREAK.match(ending):
        stems = [stem.removesuffix(ending) for stem in stems]
    groups = [_REPLICATE.sub("", stem) for stem in stems]
    sizes = Counter(groups)
    grouped = sum(size for group, size in sizes.items() if size > 1 and group)
    is_few = sum(size > 1 for size in sizes.values()) > 1 and 3 * len(sizes) <= 2 * len(names)
    return groups if is_few and 4 * grouped >= 3 * len(names) and len(set(names)) > len(sizes) else None


def are_file_names(names: Sequence[str]) -> bool:
    """Whether all hold the same ending, such as `.raw`, beside a number or a folder."""
    endings = [set(re.findall(r"\.[A-Za-z]{1,5}\b", name)) for name in names if re.search(r"[\d/\\]", name)]
    return len(endings) == len(names) > 0 and bool(set.intersection(*endings))


def file_stem(name: str) -> str:
    """`runs/wt_1.sorted.bam` → `wt_1`. Any other name is itself."""
    stem = _FILE_ENDING.sub("", name)
    return re.split(r"[/\\]", stem)[-1] if stem not in ("", name) and re.search(r"\d|[/\\]", stem) else name


def without_shared_words(names: list[str]) -> list[str]:
    """`LFQ intensity wt_1` and `wt_1 peak area` → `wt_1`, where what is left of each is still a name."""
    start = len(_shared_start(names).rpartition(" ")[0])
    end = len(_shared_start([name[::-1] for name in names]).rpartition(" ")[0])
    rests = [name[start : len(name) - end].strip() for name in names]
    is_named = all(len(rest) > 1 and re.search(r"[^\W\d_]", rest) for rest in rests)
    return rests if is_named and len(set(rests)) == len(set(names)) else names


def _shared_start(names: Sequence[str]) -> str:
    first, last = min(names, default=""), max(names, default="")
    return first[: next((at for at, letter in enumerate(first) if letter != last[at]), len(first))]
