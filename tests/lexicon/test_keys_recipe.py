"""How the recipe weighs its witnesses, on a few made-up claims."""

from collections import Counter

from pnames.lexicon.keys.entries import UNSURE, Witness
from recipes.keys.claims import Claim, with_parts
from recipes.keys.entries import EntryBuilder
from recipes.keys.glosses import gloss_claims
from recipes.keys.survey import CorpusSurvey, SpellingCounts, survey
from recipes.keys.votes import Votes
from recipes.keys.wikipedia import Rule, rule_claims
from recipes.model.material import Document


def used(**documents):
    return CorpusSurvey(
        {text: SpellingCounts(n, Counter(PER=n), Counter()) for text, n in documents.items()},
        Counter(),
    )


def glossed(*rows):
    return [Claim(text, latin, Witness.GLOSS, count) for text, latin, count in rows]


def test_a_shared_rendering_does_not_chain_two_originals():
    claims = glossed(
        ("鲍尔斯", "Bowers", 5),
        ("鲍尔斯", "Balls", 4),
        ("波尔斯", "Balls", 3),
        ("包尔斯", "Bowers", 2),
    )
    found = used(鲍尔斯=9, 波尔斯=3, 包尔斯=2)
    votes = Votes(claims, found)
    assert votes.key == {"鲍尔斯": "Bowers", "包尔斯": "Bowers", "波尔斯": "Balls"}
    own = {r.text: r for e in EntryBuilder(votes, found, {}, []) for r in e.renderings}
    assert own["鲍尔斯"].flags & UNSURE and not own["包尔斯"].flags & UNSURE


def test_respellings_share_a_key_and_keep_their_own_original():
    claims = glossed(("泽连斯基", "Zelensky", 9), ("泽伦斯基", "Zelenskyy", 5))
    votes = Votes(claims, used())
    assert set(votes.key.values()) == {"Zelensky"}
    assert votes.original("泽伦斯基", "Zelensky") == "Zelenskyy"


def test_the_dictionary_outweighs_stray_glosses_of_a_common_name():
    claims = [Claim("巴黎", "Paris", Witness.DICTIONARY, 5), *glossed(("巴黎", "Paribas", 12))]
    assert Votes(claims, used(巴黎=3000)).key["巴黎"] == "Paris"
    assert Votes(claims, used(巴黎=12)).key["巴黎"] == "Paribas"


def test_a_full_names_claim_is_split_among_its_parts():
    [claim] = glossed(("乌尔苏拉·冯德莱恩", "Ursula von der Leyen", 1))
    assert [own.latin for own in with_parts(claim)][1:] == ["Ursula", "von der Leyen"]


def test_a_films_other_titles_are_no_forms_of_its_name():
    titles = [Rule(n, "Movie", "The Long Night", {"长夜": ("cn",)}, []) for n in range(1, 5)]
    lucy = Rule(5, "Movie", "Lucy", {"超体": ("cn",), "露西": ("tw",)}, [])
    club = Rule(6, "Football", "Arsenal", {"阿森纳": ("cn",), "兵工厂": ("tw",)}, [])
    claimed = {claim.text for claim in rule_claims([*titles, lucy, club], used())}
    assert claimed == {"露西", "阿森纳", "兵工厂"}


def test_a_bracket_that_sounds_far_off_counts_once_it_recurs():
    def originals(count):
        text = "世界卫生组织秘书长谭德塞（Tedros）今天表示。"
        found = survey(Document(str(n), "news-taiwan", 0, text) for n in range(count))
        return [claim.latin for claim in gloss_claims(found, [])]

    assert (originals(1), originals(12)) == ([], ["Tedros"])
