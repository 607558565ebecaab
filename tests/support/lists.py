"""A guest list's preview as the host uses it, and a night that takes such lists with no server."""

import json

from bunco.running.guests.imports import add_a_list
from bunco.running.list_answers import Answers
from bunco.web.forms import guest_form
from bunco.web.forms.list_choices import Choices
from bunco.web.http.bodies import Form
from tests.support.running import Evening


class Preview:
    """Each change sends what the page would."""

    def __init__(self, source, earlier=None):
        self.source, self.earlier, self.choices = source, earlier or Answers(), {}

    @property
    def form(self):
        fields = [("choices", json.dumps(self.choices))]
        if isinstance(self.source, str):
            return Form([*fields, ("names", self.source)], {})
        return Form(fields, {"file": ("list", self.source)})

    @property
    def found(self):
        return guest_form.read_list(self.form, self.earlier)

    @property
    def names(self):
        return [guest.name for guest in self.found.guests]

    @property
    def open(self):
        return [each for each in self.found.asked if each.is_open]

    def answer(self, about, label):
        """The one question that mentions `about` gets the one option that begins with `label`."""
        (asked,) = (q for q in self.found.asked if about.lower() in f"{q.question} {q.about}".lower())
        (self.choices[asked.key],) = (
            key for key, text in asked.options.items() if text.lower().startswith(label.lower())
        )
        return self

    def role(self, heading, role):
        (column,) = (column for column in self.found.columns if column.heading.lower() == heading.lower())
        self.choices[column.key] = role
        return self

    def _row(self, number):
        return next(row for row in self.found.rows if row.number == number)

    def tick(self, number, on=True):
        row = self._row(number)
        self.choices[f"row {row.key}"] = "no" if not on else "anyway" if row.cancelled else "yes"
        return self

    def retype(self, number, names):
        row = self._row(number)
        self.tick(number).choices |= {f"names {row.key}": names, f"seats {row.key}": str(row.seats)}
        return self


class ListedNight(Evening):
    def __init__(self):
        super().__init__(0)
        self.answers = Answers(salt="pepper")

    def preview(self, source):
        return Preview(source, self.answers)

    def save(self, preview):
        """Gives the door list."""
        preview = preview if isinstance(preview, Preview) else self.preview(preview)
        assert not preview.open
        changes = guest_form.against(self.night, self.answers, preview.found, preview.form)
        if (edit := add_a_list(self.night, changes, here=False)).commands:
            self.press(edit)
        self.answers = Choices.of(preview.form).onto(self.answers)
        return [guest.name for guest in self.night.players.values()]
