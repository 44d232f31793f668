"""Usage: pyarrow_folder.py FOLDER FILES PER_PARTITION. Writes files of 50 columns, with pyarrow's defaults."""

import random
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 200
folder, files, per_partition = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
types = [pa.int64(), pa.string(), pa.float64(), pa.int32(), pa.timestamp("us", "UTC")]
random.seed(1)


def column(index):
    values = pa.array([random.randrange(1 << 30) if random.random() > 0.02 else None for _ in range(ROWS + files)])
    return values.cast(types[index % len(types)])


table = pa.table({f"column_{index}": column(index) for index in range(50)})
for index in range(files):
    partition = folder / f"batch={index // per_partition}"
    partition.mkdir(parents=True, exist_ok=True)
    pq.write_table(table.slice(index, ROWS), partition / f"part-{index}.parquet")
