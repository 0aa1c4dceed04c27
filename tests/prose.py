"""Sentences about a person or a place, and glossaries, for the tests of variants."""

from pnames.lexicon.glossary_file import read_glossary

_PERSON = ["{}走进了房间。", "{}说：“我明天再来。”", "大家都在等{}的消息。", "她把信交给了{}。"]
_PLACE = ["他们昨天抵达{}。", "{}的天气很好。", "她出生在{}。", "火车开往{}。"]


def people(*names):
    return "".join(_PERSON[n % 4].format(name) + "\n" for n, name in enumerate(names))


def places(*names):
    return "".join(_PLACE[n % 4].format(name) + "\n" for n, name in enumerate(names))


def entries_in(path):
    return list(read_glossary(path).entries.values())
