"""The organiser's answers that will hold again, and the keys under which the ledger keeps them."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

from ledger.core.questions import Question, Unanswered
from ledger.formats.records import ReadOptions

# The club's settings.
ENCODING, DATE_ORDER = "encoding", "date order"


def remembered_key(kind: str, texts: Iterable[str]) -> str:
    """A hash, so that it holds no name."""
    content = "\x1f".join(texts).encode(errors="replace")
    return f"{kind}:{blake2b(content, digest_size=10).hexdigest()}"


@dataclass(frozen=True, slots=True)
class FileAnswers:
    """The answers to one file's questions. New ones are added to its `to_remember`."""

    options: ReadOptions
    to_remember: dict[str, str]

    def to(self, question: Question, *about: str) -> str:
        """The answer given now, else the last one on this topic and `about`; else Unanswered."""
        key = remembered_key(question.key.partition("@")[0], about)
        try:
            self.to_remember[key] = self.options.answers.to(question)
        except Unanswered:
            if self.options.remembered.get(key) not in question.choices:
                raise
            return self.options.remembered[key]
        return self.to_remember[key]

    def to_each(self, question: Question, subjects: Iterable[str], known: str | None) -> str:
        """One answer for all the subjects, which is remembered for each of them.

        `known` is what the file shows. It stands unless the organiser has said otherwise.
        """
        topic, remembered = question.key.partition("@")[0], self.options.remembered
        keys = [remembered_key(topic, [subject]) for subject in subjects]
        try:
            answer = self.options.answers.to(question)
        except Unanswered:
            earlier = {remembered.get(key, known) for key in keys}
            if len(earlier) > 1 or not earlier <= question.choices.keys():
                raise
            return str(earlier.pop())
        self.to_remember.update(dict.fromkeys(keys, answer))
        return answer
