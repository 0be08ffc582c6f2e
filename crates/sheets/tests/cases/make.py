"""Writes the same three jobs as pandas, Arrow and openpyxl save them. Run it in this folder."""

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

submit = pd.to_datetime(["2026-03-02 23:58:00", "2026-03-02 23:59:00", "2026-03-03 00:00:00"])
jobs = pd.DataFrame(
    {
        "job_id": [1, 2, 3],
        "user": ["ann", 'b,"ob"', None],
        "submit_time": submit,
        "start_time": submit + pd.to_timedelta([10, 20.5, 0], unit="s"),
        "run_time": pd.to_timedelta([100, 200, 93_600], unit="s"),
        "cores": [2, 4, 1],
    }
)

with_lists = jobs.assign(power=[[1.5], [], [2.0, 3.0]])
with_lists.to_parquet("snappy.parquet")
jobs.to_parquet("zstd.parquet", compression="zstd", row_group_size=2, data_page_version="2.0")
jobs.to_parquet("gzip-int96.parquet", compression="gzip", use_deprecated_int96_timestamps=True)
jobs.to_parquet("brotli.parquet", compression="brotli")
# Without pandas, only Arrow's own schema says that a column holds durations.
table = pa.Table.from_pandas(jobs).replace_schema_metadata()
in_millis = table["run_time"].cast(pa.duration("ms"))
pq.write_table(table.set_column(4, "run_time", in_millis), "arrow-lz4.parquet", compression="lz4")

book = openpyxl.Workbook()
book.active.append(["The jobs are on the next sheet."])
sheet = book.create_sheet("March")
sheet.append(["Jobs of March"])
sheet.append([])
sheet.append(list(jobs.columns))
for row in jobs.astype(object).where(jobs.notna(), None).itertuples(index=False):
    sheet.append(list(row))
book.save("jobs.xlsx")
book.copy_worksheet(sheet).title = "April"
book.save("two-sheets.xlsx")
