"""Writes the tables of docs/links.md from the settings' declarations: `python -m docs.link_tables`."""

from pathlib import Path

import app  # noqa: F401 (it names this folder `fourspaces`)
from fourspaces.shell.rendering import PAGES
from fourspaces.shell.settings import Setting, declared

MANUAL = Path(__file__).with_name("links.md")
MARK = "<!-- python -m docs.link_tables writes what follows. -->\n"


def tables() -> str:
    pages = {path: declared(path) for path in PAGES}
    common = [
        one for name, one in pages["data"].items() if all(own.get(name) is one for own in pages.values())
    ]
    own = {path: [one for one in pages[path].values() if one not in common] for path in PAGES}
    sections = [_table("Every page", "", common)] + [
        _table(title, f"`/{path}`\n\n", own[path]) for path, title in PAGES.items() if own[path]
    ]
    return "".join(sections).replace("`/subspaces`", "`/`")


def _table(title: str, address: str, settings: list[Setting]) -> str:
    rows = (
        f"| `{one.name}` | {one.label} | {'; '.join(filter(None, [one.values, one.about]))} |\n"
        for one in sorted(settings, key=lambda one: (one.name not in ("view", "tab"), one.name != "view"))
    )
    return f"\n### {title}\n\n{address}| Parameter | Sets | Takes |\n|---|---|---|\n{''.join(rows)}"


if __name__ == "__main__":
    MANUAL.write_text(MANUAL.read_text("utf-8").partition(MARK)[0] + MARK + tables(), "utf-8")
