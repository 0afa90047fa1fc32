"""Slow clicks, and the workbooks that they send."""

import io

from openpyxl import load_workbook

from bot.ui import actions


def slowly(company, who, action_id, value="-", **fields):
    click = company.slow_click(who, value, fields, [])
    ending = actions.prepare_or_explain(action_id, click)
    with company.home.write() as records:
        return ending(records)


def sheets(file):
    """Each sheet's rows, by column name."""
    found = {}
    for sheet in load_workbook(io.BytesIO(file[1])):
        columns, *rows = sheet.values
        found[sheet.title] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found
