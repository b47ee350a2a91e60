"""Turns an XLSX workbook into the tab-separated text of its sheets."""

import csv
import io
import warnings
import zipfile
from datetime import datetime

from digest.errors import InputError

MOST_COLUMNS, MOST_ROWS = 500, 1_100_000


def sheets(data: bytes, most_bytes: int) -> list[str]:
    import openpyxl

    too_large = InputError(f"unpacks to more than {most_bytes >> 20} MB; split it")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if "xl/workbook.xml" not in packed.namelist():
                raise InputError("is a zip or Office file; unpack it, or save it as XLSX, CSV or text")
            if sum(member.file_size for member in packed.infolist()) > most_bytes:
                raise too_large
            texts = []
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # writers often declare them wrongly
                writer = csv.writer(out := io.StringIO(), delimiter="\t", lineterminator="\n")
                for number, row in enumerate(sheet.iter_rows(values_only=True)):
                    writer.writerow(
                        f"{cell:%Y-%m-%d}" if isinstance(cell, datetime) else cell for cell in row[:MOST_COLUMNS]
                    )
                    if out.tell() > most_bytes or number > MOST_ROWS:  # one stored text may fill any number of cells
                        raise too_large
                most_bytes -= out.tell()
                texts.append(out.getvalue())
            return texts
    except InputError:
        raise
    except Exception:  # zip, XML and openpyxl each have errors of their own
        raise InputError("is a damaged zip or XLSX file; save it again") from None
