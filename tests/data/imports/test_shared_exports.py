import pytest

from data.imports.problems import Problems


def test_the_ten_exports(test_data, empty):
    def load(name):
        content = (test_data / "hr-exports" / name).read_bytes()
        kind = name.partition("-")[0]
        return empty.load(
            kind, content, name, **({"as_of": "2026-06-01"} if kind == "balances" else {})
        )

    def figures(who, leave_type="annual"):
        return [empty.balance(who, leave_type)[name] for name in ("total", "used", "remaining")]

    load("employees-clean.csv")
    assert "2 unchanged" in load("employees-taiwan-cp950.csv")
    assert "not stored: Salary\n0 to add, 0 to change, 2 unchanged" in load(
        "employees-split-names.csv"
    )
    with pytest.raises(Problems, match=r"Start Date.*--date-order"):
        load("employees-ambiguous-dates.csv")
    with pytest.raises(Problems, match=r"row 3.*row 2"):
        load("employees-same-email.csv")

    load("balances-taiwan-hours.txt")
    assert (figures("007"), figures("012")) == ([16, 3.5, 12.5], [10, 1.5, 8.5])
    load("balances-wide.csv")
    assert (figures("030"), figures("030", "sick")) == ([16.8, 2.5, 14.3], [None, 1, None])
    load("balances-remaining-only.csv")
    assert figures("030") == [None, None, -1.5]

    for _ in range(2):
        load("overtime-taiwan.csv")
        assert [
            empty.tool("012", "get_overtime_hours", month=m)["hours"]
            for m in ("2026-06", "2026-05")
        ] == [5, 3]
    load("leave-history.csv")
    assert (empty.balance("030")["booked"], empty.balance("030")["pending"]) == (3, 0)
