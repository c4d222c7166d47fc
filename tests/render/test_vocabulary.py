"""In every language, a typed card is read as the card that was meant, or it is refused."""

from itertools import product

import pytest

from oddeven.cards import DECK, RANK_LETTERS, RANK_NAMES, Card, Suit
from oddeven.moves import PLAY_SLOT, PLAY_WASTE
from oddeven.notation import CARDS, NotationError
from oddeven.position import IllegalMoveError
from oddeven.table import Table
from oddeven.typed import read_play, suggests
from render.language import Language, available
from render.vocabulary import vocabulary
from render.words import card_name

EMPTY = Table((None,) * 9, (), (0,) * 8, 0, 0)
every_language = pytest.mark.parametrize("lang", available(), ids=lambda lang: lang.code)

# What players abbreviate to, apart from the catalogues: ace, jack, queen, king, then ♣ ♦ ♥ ♠.
INITIALS = {
    "de": "a bj d k kt k h ps",
    "es": "a js dr r t dr c pe",
    "fr": "a v d r t ck c p",
    "pt_BR": "a v dr r p o c e",
    "ru": "тt в д к тк б ч п",
    "tr": "a vb kd pkr st k k mp",
}


def reading(typed, lang):
    """The card or the place that `typed` names, or None if it is refused."""
    try:
        return read_play(typed, EMPTY, None, vocabulary(lang))
    except IllegalMoveError as error:
        return dict(error.phrase.facts)["card"]
    except NotationError:
        return None


def halves(card, lang):
    """The ways to write a card's rank, and its suit, in the language and in English."""
    own, rank, suit = vocabulary(lang), card.rank - 1, card.suit
    ranks = {RANK_NAMES[rank], RANK_LETTERS[rank], str(card.rank), *own.ranks[rank]}
    suits = {suit.plural, suit.plural[:-1], suit.letter, suit.symbol, *own.suits[suit]}
    if initials := INITIALS.get(lang.code, "").split():
        ranks.update(dict(zip((1, 11, 12, 13), initials, strict=False)).get(card.rank, ""))
        suits.update(initials[4 + suit])
    return {each.lower() for each in ranks}, {each.lower() for each in suits}


def ways_to_type(card, lang):
    """Every rank with every suit, and every filler run into each word and between initials."""
    fillers = {*vocabulary(lang).fillers, "of"}
    for rank, suit in product(*halves(card, lang)):
        joints = {"", " "}
        if rank == str(card.rank) or suit == card.suit.symbol or len(rank + suit) == 2:
            joints |= fillers
        for joint in joints:
            yield from (rank + joint + suit, suit + joint + rank)


@every_language
def test_no_spelling_of_a_card_is_read_as_anything_else(lang):
    misread = {
        typed.replace(" ", "")
        for card in DECK
        for typed in ways_to_type(card, lang)
        if reading(typed, lang) not in (card, None)
    }
    # K♠ is the board's king though a Turkish queen is a kız, and a Königin is no "König in".
    certain = {"tr": "k{}", "de": "königin{}"}.get(lang.code)
    expected = {certain.format(suit.symbol) for suit in Suit} if certain else set()
    assert misread == expected


@every_language
def test_every_rank_and_suit_in_full_is_read_in_either_order(lang):
    for card in DECK:
        for rank, suit in product(*halves(card, lang)):
            if min(len(rank), len(suit)) > 2:
                for typed in (f"{rank} {suit}", f"{suit} {rank}", rank + suit, suit + rank):
                    assert reading(typed, lang) == card, typed


@every_language
def test_a_rank_or_a_suit_alone_plays_no_card(lang):
    words = {word for card in DECK for half in halves(card, lang) for word in half}
    for word, filler in product(words, ("", "the", *vocabulary(lang).fillers)):
        plural = (
            [f"{word}s", f"{word}h"] if len(word) > 2 and word.isascii() else []
        )  # kings, eighth
        trailing = [f"{word} {filler}"] if len(filler) > 1 else []
        for typed in (f"{filler} {word}", *trailing, *plural):
            assert not isinstance(reading(typed, lang), Card), typed


@every_language
def test_a_place_is_read_as_that_place(lang):
    own = vocabulary(lang)
    for word, (number, move) in product((*own.slot, "slot"), enumerate(PLAY_SLOT, start=1)):
        for typed in (f"{word} {number}", f"{word}{number}", f"{number}. {word}"):
            assert reading(typed, lang) == move, typed
    assert {reading(word, lang) for word in (*own.waste, "waste", "w")} == {PLAY_WASTE}


@every_language
def test_a_card_as_the_bot_writes_it_has_one_meaning(lang):
    for card in DECK:
        table = Table((card,) * 9, (), (0,) * 8, 0, 0)
        assert {reading(typed, lang) for typed in (str(card), card_name(card, lang))} == {card}
        assert read_play(f"{card} (slot 3)", table, None, vocabulary(lang)) == PLAY_SLOT[2]


@every_language
def test_the_examples_that_a_refusal_gives_are_read(lang):
    with pytest.raises(NotationError) as refused:
        read_play("?", EMPTY, None, vocabulary(lang))
    said = lang.tell(refused.value.phrase)
    assert reading(said[said.index("7") :][:2], lang) == Card(7, Suit.SPADES)
    assert reading("10h", lang) == Card(10, Suit.HEARTS)


@pytest.mark.parametrize(
    ("code", "typed", "card"),
    [
        *(("de", text, "QH") for text in ("Herz Koenigin", "Herz Königin", "herzkönigin", "HD")),
        *(("de", text, "KH") for text in ("Herz Koenig", "König in Herz", "Herz K")),
        *(("de", text, "5S") for text in ("Pik Fuenf", "Pik Fünf", "pik funf", "P5")),
        *(("es", text, "AS") for text in ("as de picas", "a s", "A♠", "ap")),
        *(("fr", text, "JH") for text in ("valet de coeur", "V♥", "v co")),
        ("fr", "l’as de trèfle", "AC"),
        *(("pt_BR", text, "7D") for text in ("7o", "o 7 de ouros")),
        *(("ru", text, "QS") for text in ("ДП", "д♠", "пиковая дама")),
        *(("tr", text, "7S") for text in ("7m", "maça 7'li", "MAÇA YEDİLİSİ")),
        *(("ja", text, "QH") for text in ("はーとのくいーん", "ハートーQ", "ﾊｰﾄのｸｲｰﾝ", "ハートQ")),
    ],
)
def test_a_card_is_read_as_its_speakers_type_it(code, typed, card):
    assert reading(typed, Language(code)) == CARDS[card]


@pytest.mark.parametrize(
    ("code", "typed", "why"),
    [
        ("es", "2c", "could mean 2♣ or 2♥"),
        ("es", "2C (slot 1)", "could mean 2♣ or 2♥"),
        ("es", "12 de espadas", "could mean Q♠ or K♠"),
        ("es", "as", "just a rank or a suit"),
        ("de", "7k", "could mean 7♣ or 7♦"),
        ("de", "KD", "could mean Q♣, Q♦ or K♦"),
        ("de", "Ass", "just a rank or a suit"),
        ("fr", "2c", "could mean 2♣, 2♦ or 2♥"),
        ("pt_BR", "o rei", "just a rank or a suit"),
        ("ru", "T♠", "could mean A♠ or 10♠"),
        ("tr", "7s", "could mean 7♣ or 7♠"),
        ("tr", "maça k", "could mean Q♠ or K♠"),
        ("en", "kings", "is not a card"),
    ],
)
def test_a_spelling_with_another_meaning_is_refused_even_if_only_one_is_there(code, typed, why):
    reserve = tuple(CARDS[each] for each in ("2C", "AS", "7C", "KD", "KS", "TS"))
    table = Table(reserve, (), (0,) * 8, 0, 0)
    with pytest.raises(NotationError, match=why):
        read_play(typed, table, None, vocabulary(Language(code)))


@pytest.mark.parametrize(
    ("code", "typed", "cards"),
    [("es", "2c", "2C 2H"), ("de", "pik fue", "5S"), ("en", "Seven of s", "7S")],
)
def test_every_card_that_the_text_may_become_is_suggested(code, typed, cards):
    lang = Language(code)
    found = {c.code for c in DECK if suggests(typed, c, [card_name(c, lang)], vocabulary(lang))}
    assert found == set(cards.split())
