import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnames.text.gloss import gloss_at
from pnames.text.latin import fit, plain


def gloss(marked):
    """The gloss of the name that stands between two bars."""
    before, name, after = marked.split("|")
    return gloss_at(before + name + after, len(before), len(before + name))


@pytest.mark.parametrize(
    ("marked", "latin"),
    [
        ("物理学家|萨哈罗夫|（Andrei Sakharov）的回忆录", "Sakharov"),
        ("|安德烈·萨哈罗夫|(Andrei Sakharov)", "Andrei Sakharov"),
        ("|拉里·多比|（英语：Larry Doby，1923年12月13日－2003年）", "Larry Doby"),
        ("|伯克利|大学（University of California, Berkeley）", "Berkeley"),
        ("|約翰‧藍儂|（John Lennon）", "John Lennon"),
        ("|约翰·F·肯尼迪|（John F. Kennedy）", "John F. Kennedy"),
        ("|扬·叙瑟|（挪威语：Jan Peder Syse）", "Jan Peder Syse"),
        ("|范佩西| (Robin van Persie)", "van Persie"),
        ("|史蒂芬史匹柏|（Steven Spielberg）", "Steven Spielberg"),
        ("|让-保罗·萨特|（Jean-Paul Sartre）", "Jean-Paul Sartre"),
        ("|穆勒|（Thomas Müller）", "Müller"),
        ("|奥尼尔|（Shaquille O'Neal）", "O'Neal"),
        ("|麦凯恩|（John McCain）", "McCain"),
        ("《|麦克白|》（Macbeth）", "Macbeth"),
        ("|契诃夫|（俄语：Чехов，英语：Chekhov）", "Chekhov"),
        ("|杰弗里·莱克|(JeffreyLacker)", "Jeffrey Lacker"),
        ("|帕金森|病（Parkinson's disease）", "Parkinson"),
        ("|英特尔|执行长季辛格（Intel CEO Gelsinger）", "Intel"),
        ("印度名將|辛度|（Pusarla V. Sindhu）", "Sindhu"),
        ("😀𠮷|索尼|（SONY）", "SONY"),
    ],
)
def test_gloss_is_found_and_trimmed_to_the_name(marked, latin):
    assert gloss(marked) == latin


@pytest.mark.parametrize(
    "marked",
    [
        "|克林顿|访问莫斯科",
        "|克林顿|（1946年－）",
        "|诺基亚|（NYSE：NOK）",
        "|巴西|总统卢拉（Lula）",
        "|印度|名將辛度（Pusarla V. Sindhu）",
        "|伦敦|商人兰登（Landon）",
        "|马里|兰（Maryland）",
        "|布隆迪|政变（Burundian coup）",
        "|沃尔特·迪士尼|（Disney）",
        "|索尼|（http://www.sony.com）",
        "|穆迪|（blog）",
        "|伦敦|。他写了一本书（London）",
    ],
)
def test_other_brackets_are_not_glosses(marked):
    assert gloss(marked) is None


def test_the_true_original_fits_better_than_a_near_one():
    assert fit("摩纳哥", "monaco") > fit("摩纳哥", "morocco")
    assert fit("摩洛哥", "morocco") > fit("摩洛哥", "monaco")
    assert plain("Łukasz Groß-Noël") == "lukaszgrossnoel"


@given(st.text("萨哈罗夫·F- 𠮷", max_size=8), st.text("Sakharov ()（）：'-.é1\n", max_size=30))
def test_a_gloss_is_taken_from_the_bracket(name, rest):
    latin = gloss_at(f"{name}（{rest}", 0, len(name))
    assert latin is None or (plain(latin) and plain(latin) in plain(rest))
