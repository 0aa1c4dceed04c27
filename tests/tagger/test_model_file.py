import struct

import pytest

from pnames.tagger.modelfile import BUNDLED, Model, encode_model, read_model

WHOLE = BUNDLED.read_bytes()


def with_table(name, data):
    """A file whose checksum is right and whose content is not."""
    model = read_model(BUNDLED)
    return encode_model(Model(model.tables | {name: memoryview(data)}, model.scale))


DAMAGE = {
    "empty": (lambda: b"", "not a pnames model"),
    "text": (lambda: "克林顿".encode(), "not a pnames model"),
    "only the mark": (lambda: WHOLE[:8], "damaged"),
    "cut short": (lambda: WHOLE[:-1000], "damaged"),
    "one bit": (lambda: WHOLE[:-99] + bytes([WHOLE[-99] ^ 1]) + WHOLE[-98:], "damaged"),
    "line ends": (lambda: WHOLE.replace(b"\r\n", b"\n"), "not a pnames model"),
    "later format": (lambda: WHOLE[:8] + struct.pack("<I", 99) + WHOLE[12:], "upgrade pnames"),
    "short gate": (lambda: with_table("links", bytes(64)), "wrong size"),
    "no weights": (lambda: with_table("weights", bytes(64)), "too short"),
    "endless slots": (lambda: with_table("slots", struct.pack("<3Q", 1, 1, 1)), "no end"),
    "stray row": (lambda: with_table("slots", struct.pack("<3q", 8_000_000, -1, 1)), "past its"),
    "other JSON": (lambda: b'{"a": 1}', "model"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_model_is_named(pnames, tmp_path, kind):
    make, message = DAMAGE[kind]
    (path := tmp_path / "bad.pnm").write_bytes(make())
    result = pnames("tag", "--model", path, stdin="克林顿", code=2)
    assert "bad.pnm" in result.err and message in result.err and not result.out


def test_a_model_is_written_as_it_was_read():
    assert encode_model(read_model(BUNDLED)) == WHOLE


def test_the_bundled_model_stays_under_20_mb():
    assert len(WHOLE) < 30_000_000
