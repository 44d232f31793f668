"""What an engine does with the files of one example."""

import itertools
import tempfile
from collections import Counter
from pathlib import Path

from . import samples

WORST_LAST = ("accepts", "fails", "silent_loss")


def outcome(reader, sides, option=None):
    """The worst result over every order of the files and every probe. `sides` maps a name to a schema."""
    has_required = any(not nullable for schema in sides.values() for _, nullable in leaves(schema))
    probes = samples.PROBES + (("null",) if has_required else ())
    runs = itertools.product(itertools.permutations(sides.items()), probes)
    return max((read_once(reader, files, probe, option) for files, probe in runs), key=WORST_LAST.index)


def leaves(schema):
    for _, label, nullable, children in schema:
        yield from leaves(children) if children else [(label, nullable)]


def read_once(reader, files, probe, option):
    # INT96 records no zone, so either kind of timestamp may stand for it.
    zoned = all(label != "int96" for _, schema in files for label, _ in leaves(schema))
    with tempfile.TemporaryDirectory() as folder:
        paths, written = [], Counter()
        for position, (side, schema) in enumerate(files):
            path = Path(folder, f"{position}-{side}.parquet")
            written.update(samples.cells(samples.write(schema, probe, path), zoned))
            paths.append(str(path))
        try:
            table = reader.read(paths, option)
        except Exception:  # Each engine has errors of its own, and any of them is the observation.
            return "fails"
        return "silent_loss" if written and written - Counter(samples.cells(table, zoned)) else "accepts"
