"""Importing files into a test's home, as HR would."""

from functools import partial

from bot.cli.hints import flags_added, with_flags
from data.imports.changes import outline_of
from data.imports.editions import Scope
from data.imports.files.choices import Choices
from data.imports.files.handbook import read_documents
from data.imports.files.planning import plan_import
from data.imports.handbook import plan as plan_handbook
from data.imports.plan import apply


class Importing:
    def preview(self, kind, content, name="file.csv", **choices):
        file = self.path.parent / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        with flags_added():
            return plan_import(self.home, kind, file, Choices(**choices))

    def load(self, kind, content, name="file.csv", **choices):
        """Import a file, and return its preview as text. A running bot may come in between."""
        planned = partial(self.preview, kind, content, name, **choices)
        return self.apply(planned(), again=planned)

    def load_handbook(self, path, **scope):
        documents = read_documents(path, self.home.company, Scope(**scope))
        with self.home.read() as records:
            plan = plan_handbook(records, documents)
        return self.apply(plan)

    def apply(self, plan, again=None):
        with self.home.read() as records:
            outline = outline_of(records, plan, compared=5)
        apply(self.home, plan, "test", again or (lambda: plan))
        rows = [row.line for row in outline.first_rows(5)]
        said = [*plan.reading_by_field, plan.diff.summary(), *outline.lines, *rows, *outline.notes]
        return "\n".join(map(str, [*said, *map(with_flags, plan.warnings)]))

    def snapshot(self, who, remaining, as_of="2026-06-01", leave_type="annual", **choices):
        text = f"employee_id,leave_type,remaining\n{who},{leave_type},{remaining}\n"
        return self.load("balances", text, as_of=as_of, **choices)

    def history(self, *rows, **choices):
        return self.load(
            "leave",
            "\n".join(["employee_id,leave_type,start,end,status,amount,request_id", *rows]),
            **choices,
        )
