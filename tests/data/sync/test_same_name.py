"""Files and the HR system get the same answer to "is this the same name?"."""

import pytest

from data.imports.problems import Problems

# The name on the staff list, and another way in which a source writes it.
SAME = [
    ("Pat Part", "Part, Pat"),
    ("Pat Part", "PART PAT"),
    ("Pat Part", "Pát Part"),
    ("Pat Part", "Ｐａｔ　Ｐａｒｔ"),
    ("Pat O'Part", "Pat O’Part"),
    ("Mei-Ling Lin", "Lin, Mei Ling"),
    ("Mei-Ling Lin", "Meiling Lin"),
    ("José García", "José Garcia"),
    ("Ana Núñez", "Ana Nuñez"),
    ("Nguyễn Văn An", "Nguyên Van An"),
    ("Đặng Thị Thúy", "Dang Thi Thuy"),
    ("Lê Thị Thúy", "Lê Thị Thuý"),
    ("陳美麗", "陳 美麗"),
    ("陳美麗", "陈美丽"),
    ("陳美麗 Mary", "Mary 陳美麗"),
]
DOUBTFUL = [("Lê Thị Thúy", "Lê Thị Thủy"), ("Li Nan", "Lin An"), ("Pat Part", "PatPart")]
DIFFERENT = [
    ("王美", "王美玲"),
    ("王美玲", "王玲美"),
    ("Amy Lee", "May Lee"),
    ("मीना शाह", "मोना शाह"),
    ("Pat Part", "P. Part"),
    ("Pat Part", "Dr Pat Part"),
]


def rename(company, who, name):
    company.load("employees", f'employee_id,name\n{who},"{name}"')


def balance_of(name, who=None):
    ids, cell = ("employee_id,", f"{who},") if who else ("", "")
    return f'{ids}Full name,Type,Balance\n{cell}"{name}",annual,8'


@pytest.mark.parametrize(("known", "written"), SAME)
def test_a_file_finds_someone_by_the_same_name(company, known, written):
    rename(company, "pat", known)

    company.load("balances", balance_of(written), as_of="2026-06-01")

    assert company.left("pat") == 8


@pytest.mark.parametrize(("known", "written"), DOUBTFUL + DIFFERENT)
def test_a_file_finds_nobody_by_any_other_name(company, known, written):
    rename(company, "pat", known)

    with pytest.raises(Problems, match="Nobody is called"):
        company.preview("balances", balance_of(written), as_of="2026-06-01")


@pytest.mark.parametrize(("known", "written"), SAME + DOUBTFUL + DIFFERENT)
def test_sync_asks_before_it_adds_someone_who_may_be_known(company, odoo, linked, known, written):
    rename(company, "pat", known)
    odoo.hire("new", written, days=7)

    linked.sync()

    is_asked = (known, written) not in DIFFERENT
    assert ["pat" in each.options for each in linked.questions().values()] == [True] * is_asked
    assert len(company.export("employees")) == (8 if is_asked else 9)
    assert company.left("pat") is None


@pytest.mark.parametrize(("known", "written"), SAME[:3] + DOUBTFUL + DIFFERENT[:2])
def test_a_leavers_address_is_theirs_only_with_the_same_name(company, odoo, linked, known, written):
    rename(company, "pat", known)
    company.load("employees", "employee_id,end_date\npat,2026-03-31")
    odoo.hire("pat", written, days=7)

    linked.sync()

    is_back = company.sql("SELECT end_date FROM employees WHERE employee_id = 'pat'") == [(None,)]
    assert is_back == ((known, written) in SAME)
    assert len(linked.questions()) == (0 if is_back else 1)


def test_colleagues_whose_names_differ_only_by_accents_are_kept_apart(company):
    rename(company, "ann", "Lê Thị Thúy")
    rename(company, "pat", "Lê Thị Thủy")

    with pytest.raises(Problems, match=r"more than one person \(ann, pat\)"):
        company.preview("balances", balance_of("Le Thi Thuy"), as_of="2026-06-01")
    with pytest.raises(Problems, match="ann is Lê Thị Thúy, but this row says"):
        company.preview("balances", balance_of("Lê Thị Thủy", "ann"), as_of="2026-06-01")
    company.load("balances", balance_of("Lê Thị Thủy"), as_of="2026-06-01")

    assert (company.left("ann"), company.left("pat")) == (None, 8)


@pytest.mark.parametrize("pair", [("Mei-Ling Chen", "Meiling Chen"), ("Trần Lê", "Trần Lệ")])
def test_of_two_spellings_on_the_staff_list_the_exact_one_is_meant(company, pair):
    rename(company, "ann", pair[0])
    rename(company, "pat", pair[1])

    company.load(
        "balances", f"Name,Type,Balance\n{pair[0]},annual,3\n{pair[1]},annual,8", as_of="2026-06-01"
    )

    assert (company.left("ann"), company.left("pat")) == (3, 8)


def test_sync_offers_each_of_two_namesakes(company, odoo, linked):
    rename(company, "ned", "Pat Part")
    odoo.hire("new", "Part, Pat")

    linked.sync()

    (question,) = linked.questions().values()
    assert set(question.options) == {"ned", "pat", "new", "ignore"}


@pytest.mark.parametrize(
    ("written", "is_doubted"),
    [("Dr Lê Thị Thúy", False), ("Thúy Lê", False), ("T. Lê", True), ("Lê Thị Thủy", True)],
)
def test_beside_an_id_a_name_may_have_more_or_fewer_words(company, written, is_doubted):
    rename(company, "pat", "Lê Thị Thúy")

    said = company.load("balances", balance_of(written, "pat"), as_of="2026-06-01")

    assert ("has another name" in said) == is_doubted
    assert company.left("pat") == 8
