#!/usr/bin/env python3
"""Check that each block of code in the embedding guide is a run of lines from a file in docs/examples."""

import argparse
import re
import sys
import textwrap
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
FILES = {"c": "*.c", "cmake": "CMakeLists.txt", "cpp": "*.cpp", "fortran": "*.f90", "python": "*.py"}


def is_in(snippet: str, source: Path) -> bool:
    lines, count = source.read_text().splitlines(keepends=True), snippet.count("\n")
    return any(textwrap.dedent("".join(lines[at : at + count])) == snippet for at in range(len(lines)))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    guide = DOCS / "embedding.md"
    text = guide.read_text()
    blocks = [block for block in re.finditer(r"^```(\w*)\n(.*?)^```", text, re.M | re.S) if block[1] != "sh"]
    drifted = 0
    for block in blocks:
        sources = (DOCS / "examples").glob(FILES[block[1]]) if block[1] in FILES else []
        if not any(is_in(block[2], source) for source in sources):
            line = text.count("\n", 0, block.start()) + 1
            print(f"{guide}:{line}: no '{block[1]}' example has these lines; copy them from docs/examples")
            drifted += 1
    print(f"snippets: {len(blocks) - drifted} match, {drifted} do not")
    sys.exit(bool(drifted) or not blocks)


if __name__ == "__main__":
    main()
