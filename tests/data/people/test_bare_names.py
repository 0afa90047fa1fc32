"""Names with no "@", among colleagues whose names are also words."""

import pytest

from data import people
from data.people import bare_names

NAMES = """Tom Reed; Will Day; May Lin; April Young; Mark Long; Bill Price; An Do; Li He;
José Núñez; Sean O'Brien; Mei-Ling Wu; Thúy Tran; Thủy Pham; Stone, Amy;
陳美玲; 王國慶; 李健康; 蔡明文; 高明"""


@pytest.fixture
def found(company):
    rows = [
        f'x{i},"{name.strip()}",x{i}@example.com,london,2020-01-06'
        for i, name in enumerate(NAMES.split(";"))
    ]
    company.load("employees", "\n".join(["employee_id,name,email,office,hire_date", *rows]))

    def find(text):
        with company.home.read() as records:
            names = bare_names.find(records, people.get(records, "ned"), text)
        return [person.name for name in names for person in name.holders]

    return find


def test_names_are_found_as_people_write_them(found):
    wanted = {
        "has anyone seen tom": ["Tom Reed"],
        "IS REED TOM IN": ["Tom Reed"],
        "where is tom working": ["Tom Reed"],
        "Will Will be back in May?": ["Will Day"],
        "is may off?": ["May Lin"],
        "log it for Mark": ["Mark Long"],
        "bill's balance": ["Bill Price"],
        "are tom and bill both off": ["Tom Reed", "Bill Price"],
        "Is An in today?": ["An Do"],
        "ask jose nunez": ["José Núñez"],
        "Where's Sean O’Brien gone?": ["Sean O'Brien"],
        "meiling or Mei Ling": ["Mei-Ling Wu", "Mei-Ling Wu"],
        "is Thúy in": ["Thúy Tran"],
        "is thuy in": ["Thúy Tran", "Thủy Pham"],
        "tell Amy": ["Stone, Amy"],
        "請問陈美玲哪天回来": ["陳美玲"],
        "幫美玲登記病假": ["陳美玲"],
        "國慶今天在嗎": ["王國慶"],
        "高明今天請假嗎": ["高明"],
        "Tom今天有上班嗎": ["Tom Reed"],
    }

    assert {text: found(text) for text in wanted} == wanted


def test_words_and_other_people_are_not_taken_for_colleagues(found):
    texts = [
        "Will I be paid in April?",
        "May I take a long day off?",
        "Mark me as sick. Who pays the bill?",
        "What was April's overtime?",
        "Is the May Day holiday paid?",
        "is he in today",
        "My daughter Amy is ill",
        "Is Tom Smith in?",
        "is tom smith in?",
        "write to tom@example.com",
        "Is Ned in?",  # The asker.
        "張美玲在嗎",
        "國慶有放假嗎",
        "健康檢查要附證明文件嗎",
        "有沒有更高明的辦法",
    ]

    assert {text: found(text) for text in texts} == {text: [] for text in texts}


def test_a_new_name_is_found_at_once(found, company):
    assert found("Is Tom in?") == ["Tom Reed"]

    company.load("employees", "employee_id,name\nx0,Thomas Reed\n")

    assert (found("Is Tom in?"), found("Is Thomas in?")) == ([], ["Thomas Reed"])
