"""A group's own words in a sentence."""

import pytest

from bunco.game.rules.terms import Words, terms_of


@pytest.mark.parametrize(
    ("word", "one", "many"),
    [
        ("mini", "a mini", "minis"),
        ("itty-bitty", "an itty-bitty", "itty-bitties"),
        ("unicorn", "one unicorn", "unicorns"),
        ("fuzzy die", "a fuzzy die", "fuzzy dice"),
        ("goodie", "a goodie", "goodies"),
        ("goose/geese", "a goose", "geese"),
        ("Snake Eyes", "Snake Eyes", "Snake Eyes"),
    ],
)
def test_a_word_takes_its_article_and_its_plural(word, one, many):
    mini = terms_of(Words(mini=word)).mini
    assert (mini.a, mini.many) == (one, many)
