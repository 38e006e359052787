"""The `fourspaces` command."""

import argparse
import os
import sys
from pathlib import Path


def main() -> None:
    if sys.argv[1:2] == ["export"]:
        _export(sys.argv[2:])
    else:
        _serve()


def _serve() -> None:
    parser = argparse.ArgumentParser(
        prog="fourspaces",
        usage="fourspaces [FILE] [--server.OPTION VALUE ...]\n       fourspaces export FILE -o PAGE.html",
        description="Start Fourspaces, with FILE loaded. Options such as --server.port go to streamlit.",
    )
    from streamlit.web import cli as streamlit

    # Knowing streamlit's options lets FILE stand before or after them.
    for option in streamlit.main_run.params:
        if option.name and option.opts[0].startswith("--"):
            parser.add_argument(option.opts[0], action="append", default=[], help=argparse.SUPPRESS)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a data file or saved workspace")
    given = vars(parser.parse_args())
    if file := given.pop("file"):
        if not file.is_file():
            parser.error(f"there is no file {file}")
        os.environ["FOURSPACES_FILE"] = str(file.resolve())
    options = [f"--{name}={value}" for name, values in given.items() for value in values]
    streamlit.main(["run", str(Path(__file__).with_name("app.py")), *options], prog_name="fourspaces")


def _export(arguments: list[str]) -> None:
    from fourspaces.core import InputError
    from fourspaces.shell.lessons import exporting

    parser = argparse.ArgumentParser(
        prog="fourspaces export", description="Save a lesson or a view as one HTML file that needs no server."
    )
    parser.add_argument("file", metavar="FILE", help="a saved workspace, a data file, or `tour`")
    parser.add_argument("-o", "--output", type=Path, metavar="PAGE.html", required=True)
    parser.add_argument(
        "--page", choices=exporting.PAGES, help="save this page's view, and not the workspace's lesson"
    )
    given = parser.parse_args(arguments)
    try:
        if given.output.exists() and given.output.resolve() == Path(given.file).resolve():
            raise InputError("The page would overwrite the file that it is made from.")
        page, private = exporting.export(given.file, given.page)
        given.output.write_text(page, encoding="utf-8")
    except (InputError, OSError) as error:
        parser.exit(1, f"Nothing was saved. {error}\n")
    print(f"Saved {given.output}.", private)


if __name__ == "__main__":
    main()
