"""Lists the cases of a corpus of mechanisms, from the tables in each folder's INDEX.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .program import Mechanism


@dataclass(frozen=True)
class Case:
    name: str  # The file below the corpus, and the phase if the index names one.
    source: Mechanism
    reference: Mechanism | None  # What Cantera reads in its place; None if Cantera refuses it.


def rows(folder: Path, heading: str = "") -> Iterator[dict[str, str]]:
    """The table below a heading. Of each entry only the name in backquotes is kept, if it starts with one."""
    _, found, text = ("\n" + (folder / "INDEX.md").read_text()).partition("\n" + heading)
    table = re.search(r"(^\|.*\n?)+", text, re.MULTILINE)
    if not found or not table:
        raise SystemExit(f"{folder}/INDEX.md has no table below '{heading}'")
    header, _, *body = ([entry.strip() for entry in line.split("|")] for line in table[0].splitlines())
    for entries in body:
        names = (entry.split("`")[1] if entry.startswith("`") else "" for entry in entries)
        yield dict(zip(header, names, strict=True))


def transport_files(corpus: Path) -> Iterator[Case]:
    """Each Chemkin-Pro transport file, with its authors' edition for Cantera, which has other rates."""
    for path in sorted(corpus.glob("chemkin-pro/*.TRAN")):
        source = Mechanism(path.with_suffix(".CKI"), thermo=path.with_suffix(".THERM"), transport=path)
        yield Case(
            str(path.relative_to(corpus)), source, Mechanism(path.with_name(f"{path.stem}_Cantera.yaml"))
        )


def cases(corpus: Path) -> Iterator[Case]:
    def case(source: Mechanism, reference: Mechanism | None) -> Case:
        return Case(f"{source.path.relative_to(corpus)} {source.phase}".strip(), source, reference)

    def yaml(folder: Path, row: dict[str, str]) -> Mechanism:
        return Mechanism(folder / row["File"], row["Ideal-gas phase"])

    def chemkin(path: Path, row: dict[str, str]) -> Mechanism:
        return Mechanism(path, thermo=path.parent / row["Thermo"] if row["Thermo"] else None)

    for row in rows(corpus / "mechanisms"):
        source = yaml(corpus / "mechanisms", row)
        yield case(source, source)
    for row in rows(corpus / "chemkin"):
        folder = corpus / "chemkin" / row["Folder"]
        yield case(chemkin(folder / row["Mechanism"], row), Mechanism(folder / "cantera.yaml"))

    formats = corpus / "formats"
    for row in rows(formats, "## good/: YAML"):
        source = yaml(formats / "good", row)
        yield case(source, source)
    for row in rows(formats, "## good/: Chemkin"):
        source = chemkin(formats / "good" / row["File"], row)
        yield case(source, Mechanism(formats / "good/converted" / f"{source.path.stem}.yaml"))
    for row in rows(formats, "## bad/: YAML"):
        yield case(yaml(formats / "bad", row), None)
    for row in rows(formats, "## bad/: Chemkin"):
        yield case(chemkin(formats / "bad" / row["File"], row), None)
