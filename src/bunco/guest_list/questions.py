"""What the reader asks the host. It goes on with its guess, but a list with an open question cannot be saved."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco.running.list_answers import Answers

COMING = {"yes": "Coming", "no": "Not coming"}


class ListQuestion(NamedTuple):
    """One with no options only points out a row."""

    question: str
    row: int | None = None
    about: str = ""  # which part this is, of a question that has several
    key: str = ""
    options: Mapping[str, str] = {}  # labels, by answer
    answer: str | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.options) and not self.answer


class Asker:
    def __init__(self, answers: Answers) -> None:
        self.answers, self.questions = answers, list[ListQuestion]()

    def ask(self, question: ListQuestion, guess: str, sure: bool = False) -> str:
        """A sure guess stands as the answer until the host gives another."""
        said = self.answers.get(question.key)
        answer = said if said in question.options else guess if sure else None
        self.questions.append(question._replace(answer=answer))
        return answer or guess
