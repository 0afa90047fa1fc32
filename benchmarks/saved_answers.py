"""Whether HR is asked about a saved answer when, and only when, its subject changes.

    python -m benchmarks.saved_answers

Each passage is edited in turn, and each answer is compared with the result. The answers to the
sample handbook, and the sections that they are on, are model-written. For the sets in
$HRBOT_TEST_DATA/handbooks, a question's passage is the one with its evidence, and only a sample of
the others is edited. Its answer is "Yes.", and then the evidence: the worst case and the best.
"""

import os
import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.handbook import load, questions
from data.handbook import grounds, library
from data.home.folder import Home

SAMPLE = Path(__file__).parents[1] / "data/sample/handbook"
OTHERS_EDITED = 20

# A question with its answer, and the headings of the sections on its subject, if there are any.
ANSWERS = {
    "Can I work from Spain for a month? With approval, 20 days at most.": "Remote work|遠距工作",
    "Can I stay home on Fridays? Yes, if your manager agrees to the day.": "Remote work|遠距工作",
    "Does the learning budget cover a language app? Yes, it counts as a course.": "Learning|進修",
    "Is a taxi to the airport covered? Yes. Claim it with the receipt.": "Expenses|費用報銷",
    "My laptop is slow, can I have a new one? Not before it is four years old.": "Equipment|設備",
    "When do I get a raise? After the spring review.": "Performance reviews|績效考核",
    "Are we paid early in December? Yes, salaries go out on the 18th that month.": "Payday|發薪日",
    "Do I need a doctor's note for two days off sick? No.": "Sick leave|病假",
    "Can I opt out of the pension? Yes, write to payroll.": "Pension",
    "Can I start at 11? No, everyone must be around by ten.": "Working hours|工作時間",
    "颱風假要補班嗎？不用，薪水照發。": "Typhoons|颱風",
    "特休沒休完可以換錢嗎？可以，年底會折成薪水。": "Annual leave|特別休假|Paid time off",
    "加班可以換補休嗎？可以，先跟主管說。": "Overtime|加班",
    "結婚可以請幾天假？目前是八天，要在三個月內請完。": "Marriage and bereavement leave|婚假與喪假",
    "Is there parking at the office? Yes, ask reception for a pass.": "",
    "Can I bring my dog to work? On Fridays, if it is kept on a lead.": "",
    "Do we get a gym discount? Yes, 20% at the one next door.": "",
    "Is there a dress code? No, wear what you like.": "",
    "How do I refer a friend? Send their CV to recruiting. The bonus is USD 1,000.": "",
    "Where is my payslip? In the payroll portal, under Documents.": "",
    "公司有停車位嗎？有，請向總務登記。": "",
    "尾牙可以帶家人嗎？可以帶一位。": "",
    "員工健檢多久一次？每兩年一次，公司付費。": "",
    "有生日禮金嗎？有，一千元。": "",
}


def measure(name: str, home: Home, answers: dict[str, set[int]], others: list[int]) -> None:
    """Each answer has the IDs of the passages on its subject."""
    counts: Counter[tuple[bool, bool]] = Counter()
    followed = set()
    with home.write() as records:
        among, answer_id = list(grounds.shelves(records).values()), library.documents(records)[0].id
        for words, its_own in answers.items():
            grounds.start_afresh(records, answer_id)
            before = grounds.as_they_are(records, answer_id, words, among)
            grounds.store(records, replace(before, handbook="before the edit"))
            for passage_id in its_own.union(others):
                [(title, text)] = records.rows(
                    "SELECT title, text FROM passages WHERE id = ?", passage_id
                )
                edited = library.passage_row(among[0][0], title=title, text=f"{text} (2027)")
                del edited["document_id"]
                records.run("SAVEPOINT edit")
                records.update("passages", passage_id, edited)
                is_asked = bool(grounds.as_they_are(records, answer_id, words, among).changed)
                records.run("ROLLBACK TO edit")
                records.run("RELEASE edit")
                counts[passage_id in its_own, is_asked] += 1
                if is_asked and passage_id in its_own:
                    followed.add(words)
    right, needless = counts[True, True], counts[False, True]
    print(
        f"{name}: asked after {right} of {right + counts[True, False]} edits on its subject "
        f"(for {len(followed)} of {sum(map(bool, answers.values()))} answers), "
        f"and after {needless} of {needless + counts[False, False]} others"
    )


def passages(home: Home) -> list[tuple[int, str, str]]:
    with home.read() as records:
        rows = records.rows("SELECT id, title, text FROM passages")
    return [(i, title.split(" › ")[-1], " ".join(text.split())) for i, title, text in rows]


def the_sample(scratch: Path) -> None:
    home = load(SAMPLE, scratch)
    every = passages(home)
    answers = {
        words: {i for i, heading, _ in every if heading in headings.split("|")}
        for words, headings in ANSWERS.items()
    }
    measure("sample", home, answers, [i for i, _, _ in every])


def a_real_set(folder: Path, scratch: Path) -> None:
    home = load(folder / "docs", scratch)
    every, with_yes, with_evidence = passages(home), {}, {}
    for entry in questions(folder):
        evidence = " ".join(entry["evidence"].split())
        its_own = {i for i, _, text in every if evidence in text}
        with_yes[f"{entry['question']}\nYes."] = its_own
        with_evidence[f"{entry['question']}\n{evidence}"] = its_own
    others = random.Random(1).sample([i for i, _, _ in every], OTHERS_EDITED)
    measure(f'{folder.name}, "Yes."', home, with_yes, others)
    measure(f"{folder.name}, the evidence", home, with_evidence, others)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        the_sample(Path(scratch))
        if shared := os.environ.get("HRBOT_TEST_DATA"):
            for folder in sorted(Path(shared, "handbooks").iterdir()):
                a_real_set(folder, Path(scratch))


if __name__ == "__main__":
    main()
