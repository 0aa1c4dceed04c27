"""Names aligned with their originals, and the findings that follow."""

import pytest

from pnames.lexicon.book import Book
from pnames.lexicon.corrections import find_corrections
from pnames.lexicon.glossary import Entry, Glossary
from pnames.lexicon.review import Review
from pnames.sources.records import Record

FRAMES = [
    ("{} came into the room.", "{}走进了房间。"),
    ("“I will be back,” said {}.", "{}说：“我明天再来。”"),
    ("Everyone waits for {}’s news.", "大家都在等{}的消息。"),
    ("She gave the letter to {}.", "她把信交给了{}。"),
]


def units(original, *renderings):
    frames = (FRAMES[n % len(FRAMES)] for n in range(len(renderings)))
    return [(a.format(original), b.format(t)) for (a, b), t in zip(frames, renderings, strict=True)]


def book_of(pairs):
    return Book(("t", Record(n, text, None, original)) for n, (original, text) in enumerate(pairs))


def review(pairs, *entries):
    book = book_of(pairs)
    return Review(book, book.tagger(), Glossary(entries))


def found(pairs, *entries):
    return [{f.text: f.count for f in g.forms} for g in review(pairs, *entries).findings]


def originals(pairs):
    done = review(pairs)
    return {g.suggested: g.latin for g in done.findings + done.other_names(done.findings)}


def test_each_name_gets_its_own_original():
    pairs = [
        ("Lord Bayar met Konrad at Elensefar.", "巴亚尔领主在伊伦瑟法见到了孔拉德。"),
        ("KONRAD! Where is Li'sar?", "孔拉德！莉莎尔在哪里？"),
        ("Konrad's ship left Los Angeles.", "孔拉德的船离开了洛杉矶。"),
        ("Then John F. Kennedy spoke.", "随后约翰·F·肯尼迪发表了讲话。"),
    ]
    assert originals(pairs) == {
        "巴亚尔": "Bayar",
        "伊伦瑟法": "Elensefar",
        "孔拉德": "Konrad",
        "莉莎尔": "Li'sar",
        "洛杉矶": "Los Angeles",
        "约翰·F·肯尼迪": "John F. Kennedy",
    }


@pytest.mark.parametrize(
    ("original", "name"), [("Иванов", "伊万诺夫"), ("エミリア", "爱蜜莉雅"), ("Egypt", "埃及")]
)
def test_other_alphabets_and_far_sounds(original, name):
    assert originals(units(original, *[name] * 3)) == {name: original}


def test_a_name_that_the_source_text_lacks_gets_no_original():
    assert originals([("He came into the Hall.", "罗密欧走进了大厅。")]) == {"罗密欧": None}


@pytest.mark.parametrize("other", ["特斯法", "德西瓦", "罗伯特"])
def test_one_original_with_two_renderings_is_found_however_they_sound(other):
    pairs = units("Tessival", "泰西瓦尔", "泰西瓦尔", "泰西瓦尔", other)
    [group] = review(pairs).findings
    assert [form.text for form in group.forms] == ["泰西瓦尔", other]
    assert (group.latin, group.reasons) == ("Tessival", ["source"])


@pytest.mark.parametrize(
    ("original", "usual", "other"),
    [
        ("Cyrella", "赛蕾拉", "丝蕾拉"),
        ("Belmador", "贝玛多", "黎玛多"),
        ("Kor-Vagh", "科-瓦嘎", "科-法尔嘎"),
    ],
)
def test_a_rendering_is_found_by_its_likeness_to_the_usual_one(original, usual, other):
    pairs = units(original, usual, usual, usual)
    pairs.append((f"Only {original} knew the Romans.", f"只有{other}认识那些罗马人。"))
    assert [sorted(forms.values()) for forms in found(pairs)] == [[1, 3]]


def test_a_rendering_of_one_character_is_found_in_a_list_of_names():
    pairs = [*units("Kar", *["卡尔"] * 3), ("Kar", "卡")]
    assert found(pairs) == [{"卡尔": 3, "卡": 1}]


def test_a_common_word_is_no_original_of_the_names_that_sound_like_it():
    pairs = [(f"Message {n} was sent.", "消息已经发出。") for n in range(60)]
    pairs += [("Message from him.", f"{name}发来了消息。") for name in ("梅萨奇", "麦瑟吉")]
    assert set(originals(pairs).values()) == {None}


def test_a_name_that_is_rendered_once_and_mostly_left_is_found():
    pairs = units("Tessival", "泰西瓦尔", *["Tessival"] * 30)
    assert found(pairs) == [{"泰西瓦尔": 1, "Tessival": 30}]


def test_two_originals_are_never_joined():
    pairs = units("Verona", *["维罗纳"] * 4) + units("Velona", "维洛纳")
    assert found(pairs) == []
    assert found([(None, text) for _, text in pairs]) == [{"维罗纳": 4, "维洛纳": 1}]


def test_a_spelling_that_serves_two_originals_is_reported_only_where_it_is_wrong():
    pairs = units("Harold", *["哈罗德"] * 6) + units("Harlod", *["哈洛德"] * 3, "哈罗德")
    [group] = review(pairs).findings
    assert (group.suggested, group.latin) == ("哈洛德", "Harlod")
    assert [place.id for place in group.forms[1].places] == [9]


def test_a_name_left_in_latin_letters_is_found():
    pairs = [*units("Tessival", "泰西瓦尔", "泰西瓦尔", "Tessival"), ("Tessival", "Tessival")]
    [group] = review(pairs).findings
    assert (group.forms[1].text, group.reasons) == ("Tessival", ["untranslated"])
    assert [(place.id, place.start) for place in group.forms[1].places] == [(2, 5), (3, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "泰西瓦尔（Tessival）逃走了。",
        "{Tessival}逃走了。",
        "<img src='Tessival'>他逃走了。",
        "请看《The Flight of Tessival》。",
        "Tessival has fled.",
        "他逃走了。",
        "",
    ],
)
def test_glosses_markup_titles_pronouns_and_untranslated_units_are_no_findings(text):
    assert found([*units("Tessival", *["泰西瓦尔"] * 3), ("Tessival has fled.", text)]) == []


def test_the_glossarys_original_finds_and_mends_any_rendering():
    book = book_of(units("Tessival", "特斯法", "特斯法", "Tessival"))
    glossary = Glossary([Entry("泰西瓦尔", latin="Tessival")])
    corrections = find_corrections(book, book.tagger(), glossary)
    assert [(each.text, each.replacement) for each in corrections] == [
        ("特斯法", "泰西瓦尔"),
        ("特斯法", "泰西瓦尔"),
        ("Tessival", "泰西瓦尔"),
    ]


def test_a_rendering_that_the_glossary_calls_different_is_left():
    pairs = units("Tessival", "泰西瓦尔", "泰西瓦尔", "特斯法")
    assert found(pairs, Entry("泰西瓦尔", different=("特斯法",))) == []


@pytest.mark.parametrize("names", [("维尔米娜", "薇尔米娜"), ("薇尔米娜", "维尔米娜")])
def test_another_spelling_and_the_name_left_in_latin_are_one_finding(pnames, tmp_path, names):
    rows = "source,target\nAsk Velmina.,去问{}。\nVelmina has left.,{}走了。\n"
    rows += "Find Velmina.,找到Velmina。"
    (tmp_path / "a.csv").write_text(rows.format(*names), "utf-8")
    done = pnames("variants", "a.csv", "-f", "jsonl", cwd=tmp_path)
    assert [len(group["forms"]) for group in done.records] == [3]
    assert "1 name has" in done.err
