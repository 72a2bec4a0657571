"""Each catalogue keeps step with the English."""

import re
from datetime import date
from string import Formatter

import pytest

from ledger.core import language
from ledger.core.language import LOCALES, catalogue, language_of
from ledger.core.messages import Message
from ledger.core.wording import Wording
from tests.languages import catalogues
from tests.languages.catalogues import TRANSLATED, faults, forms, lacking
from tests.languages.english import english

LABELS = ("labels", "headings")


def entries(code):
    for path in sorted(LOCALES.glob(f"{code}/*.toml")):
        for text, translation in catalogue(path.stem, code).items():
            if text in english().get(path.stem, ()):
                yield path.stem, text, translation


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_or_label_is_lacking(code):
    assert lacking(code) == {}, "see docs/languages.md"


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_placeholders_of_its_english(code):
    assert [fault for entry in entries(code) for fault in faults(code, *entry)] == []


def sample(spec):
    if re.fullmatch(r"(semicolons|lines|spaces|joined)?\d*", spec) and spec:
        return ["a", "b"]
    return {"": date(2026, 1, 5), "period": "2026-10", "done": "a"}.get(spec, 2)


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_translation_can_be_filled_in(code):
    wording = Wording(language_of(code))
    for area, _, translation in entries(code):
        for form in forms(translation):
            if area in LABELS:
                filled = form % dict.fromkeys(re.findall(r"%\((\w+)\)", form), 2)
            else:
                fields = [(name, spec) for _, name, spec, _ in Formatter().parse(form) if name]
                filled = wording.vformat(form, (), {name: sample(spec) for name, spec in fields})
            assert filled.strip()


def test_labels_are_found_in_code_requests_and_templates():
    assert {"Opponent", "Gain", "Peak"} <= english()["headings"].keys()
    assert {"Rated under", "Rename the club", "Skip to the content"} <= english()["labels"].keys()


@pytest.fixture
def own_catalogues(tmp_path, monkeypatch):
    """English nouns, and no translations."""
    english()
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "nouns.toml").write_bytes((LOCALES / "en" / "nouns.toml").read_bytes())
    for module in (language, catalogues):
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    catalogue.cache_clear()
    yield tmp_path
    catalogue.cache_clear()


def test_a_new_language_brings_its_own_plurals(own_catalogues, monkeypatch):
    monkeypatch.setitem(language.LANGUAGES, "pl", "Polski")
    monkeypatch.setattr(catalogues, "TRANSLATED", ["pl"])
    assert '"{count:,} games" = { few = "", many = "", one = ""' in catalogues.worksheet()
    games = {"one": "{count:,} partia", "few": "{count:,} partie", "other": "{count:,} partii"}
    assert catalogues.add({"pl": {"nouns": {"{count:,} games": games}}}) == []
    catalogue.cache_clear()
    said = [Wording(language_of("pl"))(Message("nouns.game", count=n)) for n in (1, 22, 25)]
    assert said == ["1 partia", "22 partie", "25 partii"]


def test_a_translation_lapses_when_its_english_changes(own_catalogues):
    (own_catalogues / "es").mkdir()
    (own_catalogues / "es" / "nouns.toml").write_text('"{count:,} matches" = "{count:,} partidas"')
    assert Wording(language_of("es"))(Message("nouns.game", count=2)) == "2 games"
    assert "{count:,} games" in lacking("es")["nouns"]


def test_a_translation_with_other_placeholders_is_refused(own_catalogues):
    refused = catalogues.add({"es": {"nouns": {"{count:,} games": "{cuenta:,} partidas"}}})
    assert len(refused) == 1
    assert not (own_catalogues / "es" / "nouns.toml").exists()
