#!/usr/bin/env python3
"""Check that no two headers define a type of one name, since a linker would silently mix up their members."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NAMESPACE = re.compile(r"namespace ([\w:]+) \{")
DEFINITION = re.compile(r"(?:struct|class|enum class) (?:alignas\(\w+\) )?(\w+) (?:final )?(?:: .*)?\{")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    places = defaultdict(set)
    for header in [*ROOT.glob("lib/**/*.hpp"), *ROOT.glob("apps/chemlanes/*.hpp")]:
        namespaces = []
        for line in header.read_text().splitlines():
            if opened := NAMESPACE.match(line):
                namespaces.append(opened[1])
            elif line.startswith("}  // namespace"):
                namespaces.pop()
            elif defined := DEFINITION.match(line):
                places["::".join([*namespaces, defined[1]])].add(str(header.relative_to(ROOT)))
    clashes = [
        f"{name} is in {' and '.join(sorted(files))}" for name, files in places.items() if len(files) > 1
    ]
    sys.exit("\n".join(clashes) or None)


if __name__ == "__main__":
    main()
