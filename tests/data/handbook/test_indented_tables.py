from data.documents.markup import read_html


def test_a_table_with_a_line_for_each_cell_keeps_its_rows():
    rows = "<tr>\n<td>Grade</td>\n<td>Hotel</td>\n</tr>\n<tr>\n  <td>A</td>\n  <td>150</td>\n</tr>"

    [row] = read_html(f"<table>\n{rows}\n</table>").blocks

    assert (row.header, row.text) == ("| Grade | Hotel |", "| A | 150 |")
