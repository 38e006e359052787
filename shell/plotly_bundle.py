"""plotly.js with only the kinds of trace that the figures use, which halves it.

The installed file is a row of modules, `var name=wrap(…);`, and one gets another by calling `name()`. The last
one registers every kind of trace. That list is shortened here, and the modules that are then out of reach go.
"""

import re
from itertools import pairwise

TRACES = frozenset({"scatter", "scattergl", "scatter3d", "mesh3d", "bar", "heatmap", "image"})

_WRAPPER = re.compile(r"var ([\w$]+)=\([\w,]+\)=>\(\)=>\{")
# Minified names are short. Looking back from what follows one is many times faster than looking for it.
_NAME_BEFORE = r"{0}(?:(?<=[^\w$]([\w$]{{3}}){0})|(?<=[^\w$]([\w$]{{2}}){0}))"
_KIND = re.compile(r'moduleType:"\w+",name:"(\w+)"')


def trimmed(script: str) -> str:
    """`script` is the text of plotly.min.js."""
    es_wrapper, wrapper = map(re.escape, _WRAPPER.findall(script, 0, 5_000))
    # An ES module has code outside its wrapper, so it stays in one piece with the module before it.
    cuts = [found.start(1) for found in re.finditer(rf"\}}\);(var [\w$]+={wrapper}\()", script)]
    pieces = [script[start:end] for start, end in pairwise([0, *cuts, len(script)])]
    places = {
        name: place
        for place, piece in enumerate(pieces)
        for name in _names_before(f"={wrapper}\\(", piece) | _names_before(f"={es_wrapper}\\(", piece)
    }

    def called(text: str) -> set[int]:
        return {places[name] for name in _names_before(r"\(\)", text) if name in places}

    def if_wanted(entry: re.Match[str]) -> str:
        # An entry's module only hands on another, which names the kind.
        named = called(pieces[places[entry[1]]].partition(";var ")[0])
        kinds = {kind for place in named for kind in _KIND.findall(pieces[place])}
        return "" if kinds and not kinds & TRACES else entry[0]

    head, register, rest = pieces[-1].partition(".register([")
    entries, close, tail = rest.partition("])")
    pieces[-1] = head + register + re.sub(r"([\w$]+)\(\),?", if_wanted, entries) + close + tail
    kept, waiting = set[int](), {0, len(pieces) - 1}
    while waiting:
        kept |= waiting
        waiting = called("".join(pieces[place] for place in waiting)) - kept
    return "".join(pieces[place] for place in sorted(kept))


def _names_before(pattern: str, text: str) -> set[str]:
    return {long or short for long, short in re.findall(_NAME_BEFORE.format(pattern), text)}
